#include "read/svd/members.hpp"

#include "read/svd/fields.hpp"

#include <tilehal/description/names.hpp>

#include <unordered_map>

namespace codegen::svd {
namespace {

void read_register(part_reader& reader, const defaults& own, member& target) {
  target.width = own.width;
  target.access_width = own.width > 64 ? own.bus_width : 0;
  target.access = own.access;
  target.access_evidence = own.access_evidence;
  const auto all = tilehal::register_bits::mask(0, std::min(own.width, tilehal::max_register_bits));
  target.reset = own.reset.value_or(0);
  target.reset_unknown = own.reset ? all & ~own.reset_mask.value_or(all) : all;
  reader.omitted = reader.omitted || own.width_in_doubt;
  read_fields(reader, own, target);
  if (target.fields.empty() && (own.access_in_doubt || own.effects_in_doubt))
    target.locked = true;
}

/// Registers of different alternate groups may have one name. In C++ they gain their group's.
void name_by_group(std::vector<member>& members,
                   const std::vector<std::pair<std::size_t, std::string_view>>& groups,
                   text_pool& texts) {
  std::unordered_map<std::string_view, int> uses;
  for (const member& each : members)
    ++uses[each.name];
  for (const auto& [index, group] : groups)
    if (member& each = members[index]; uses[each.name] > 1)
      each.identifier = texts.keep(text{without_index(each.name), '_', group});
}

}

std::vector<member> read_members(const part_reader& owner, const defaults& inherited) {
  std::vector<member> members;
  std::vector<std::pair<std::size_t, std::string_view>> groups;
  members.reserve(owner.source.children.size());
  for (const element* child : owner.source.children) {
    if (child->kind != part::reg && child->kind != part::cluster)
      continue;
    part_reader reader{*child, owner.texts, owner.log};
    const auto offset = reader.required_number(tag::address_offset, "addressOffset");
    if (!offset)
      continue;
    const std::string_view group = child->content(tag::alternate_group);
    if (!group.empty())
      groups.emplace_back(members.size(), group);

    member& added = members.emplace_back();
    reader.name(added, &added.array);
    added.is_cluster = child->kind == part::cluster;
    added.offset = *offset;
    added.alternate = !group.empty() || child->find(tag::alternate) != nullptr;
    const defaults own = reader.refine(inherited);
    if (added.is_cluster)
      added.members = read_members(reader, own);
    else
      read_register(reader, own, added);
    added.omitted = reader.omitted;
  }
  if (!groups.empty())
    name_by_group(members, groups, owner.texts);
  return members;
}

}
