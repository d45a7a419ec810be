#include "read/svd/members.hpp"

#include "read/svd/access.hpp"
#include "read/svd/data_type.hpp"
#include "read/svd/fields.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <unordered_map>

namespace codegen::svd {
namespace {

void read_register(part_reader& reader, const defaults& own, member& target) {
  target.width = own.width;
  target.access_width = own.width > 64 ? own.bus_word_bits() : 0;
  target.big_endian = own.big_endian;
  target.access = own.access;
  target.access_evidence = own.access_evidence;
  const auto all = tilehal::register_bits::mask(0, std::min(own.width, tilehal::max_register_bits));
  target.reset = own.reset.value_or(0);
  target.reset_unknown = own.reset ? all & ~own.reset_mask.value_or(all) : all;
  reader.omitted = reader.omitted || own.width_in_doubt;
  read_fields(reader, own, target);
  read_data_type(reader, target);
  if (target.fields.empty()) {
    const settled_access access = settle_access(reader, own);
    target.access = access.kind;
    target.locked = target.locked || access.locked;
    note_unused_constraint(reader, target);
  }
  if (own.bus_width != 0 && own.width <= 64 && word_bits(target) > own.bus_word_bits() &&
      !reader.omitted)
    reader.log.note("wider-than-bus", reader.source,
                    text{"has ", own.width,
                         " bits, which go in one access, but the device's <width> is ",
                         own.bus_width, "; to access it in words, an overlay says: set ",
                         reader.overlay_path(), " access-width ", own.bus_word_bits()});
}

/// Whether anything in `placed` can be read, and whether anything can be written.
directions directions_of(const member& placed) {
  directions all;
  for (const member& each : placed.members)
    all |= directions_of(each);
  for (const field& each : placed.fields)
    if (!is_reserved(each))
      all |= directions{each.access};
  return all.reads || all.writes ? all : directions{placed.access};
}

/// A derived part's own registers replace those of its bases that have the same offset, unless one
/// is only read and the other only written. `sources` is in step with `members`, oldest base first.
void drop_replaced(std::vector<member>& members, std::vector<const element*>& sources,
                   defect_log& log) {
  std::unordered_multimap<std::uint64_t, std::size_t> replacing; // by offset
  for (std::size_t end = members.size(), first = end; end != 0; end = first) {
    const element* const holder = sources[end - 1]->parent;
    while (first != 0 && sources[first - 1]->parent == holder)
      --first;
    std::vector<std::size_t> newest;
    for (std::size_t i = first; i != end; ++i) {
      if (!members[i].alternate)
        newest.push_back(i);
      for (auto [heir, last] = replacing.equal_range(members[i].offset); heir != last; ++heir) {
        if (!directions_of(members[heir->second]).meets(directions_of(members[i]))) {
          members[heir->second].alternate = true;
          continue;
        }
        log.note("derived-replaces", *sources[heir->second],
                 text{"replaces the inherited ", members[i].name, ", which has its offset"});
        sources[i] = nullptr;
        break;
      }
    }
    // Keep at most two for each offset: one to read and one to write. That keeps the search short.
    for (const std::size_t i : newest)
      if (sources[i] != nullptr && replacing.count(members[i].offset) < 2)
        replacing.emplace(members[i].offset, i);
  }
  std::erase_if(members, [&](const member& each) {
    return sources[static_cast<std::size_t>(&each - members.data())] == nullptr;
  });
  std::erase(sources, nullptr);
}

/// Registers of different alternate groups may have one name. In C++ each gains its group's name.
void name_by_group(std::vector<member>& members, const std::vector<const element*>& sources,
                   text_pool& texts) {
  std::unordered_map<std::string_view, int> uses;
  for (const member& each : members)
    ++uses[each.name];
  for (std::size_t i = 0; i < members.size(); ++i)
    if (const std::string_view group = sources[i]->content(tag::alternate_group);
        !group.empty() && uses[members[i].name] > 1)
      members[i].identifier = texts.keep(text{without_index(members[i].name), '_', group});
}

}

std::vector<member> read_members(const part_reader& owner, const defaults& inherited) {
  std::vector<member> members;
  std::vector<const element*> sources;
  members.reserve(owner.source.children.size());
  bool has_groups = false;
  for (const element* child : owner.source.children) {
    if (child->kind != part::reg && child->kind != part::cluster)
      continue;
    part_reader reader{*child, owner};
    const auto offset = reader.required_number(tag::address_offset, "addressOffset");
    if (!offset)
      continue;
    const bool in_group = child->find(tag::alternate_group) != nullptr;
    has_groups = has_groups || in_group;

    sources.push_back(child);
    member& added = members.emplace_back();
    reader.name(added, &added.array);
    added.is_cluster = child->kind == part::cluster;
    added.offset = *offset;
    added.alternate = in_group || child->find(tag::alternate) != nullptr;
    const defaults own = reader.refine(inherited);
    if (added.is_cluster)
      added.members = read_members(reader, own);
    else
      read_register(reader, own, added);
    added.omitted = reader.omitted;
  }
  if (!sources.empty() && sources.front()->parent != sources.back()->parent)
    drop_replaced(members, sources, owner.log);
  if (has_groups)
    name_by_group(members, sources, owner.texts);
  return members;
}

}
