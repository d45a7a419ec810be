#include "write/svd/members.hpp"

#include "support/overlay_path.hpp"
#include "write/svd/fields.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <set>

namespace codegen::svd_out {
namespace {

/// The access to state on the register itself. Its fields inherit it, so it has a side effect only
/// if all of them do.
tilehal::access_kind access_of(const member& reg) {
  if (reg.fields.empty())
    return reg.access;
  tilehal::access_kind all{false, false, tilehal::write_effect::stores,
                           reg.fields[0].access.on_read};
  for (const field& each : reg.fields) {
    all.readable = all.readable || each.access.readable;
    all.writable = all.writable || each.access.writable;
    if (each.access.on_read != all.on_read)
      all.on_read = tilehal::read_effect::none;
  }
  return all;
}

struct block {
  std::uint64_t first;
  std::uint64_t end;
  bool is_window;

  friend auto operator<=>(const block&, const block&) = default;
};

void collect_blocks(const std::vector<member>& members, std::uint64_t base,
                    std::vector<block>& all) {
  for (const member& each : members) {
    for (std::uint32_t i = 0; !each.omitted && i < each.array.instances(); ++i) {
      const std::uint64_t first = base + each.offset + i * each.array.stride;
      if (each.is_cluster)
        collect_blocks(each.members, first, all);
      else
        all.push_back({first, first + byte_size(each), each.window != 0});
    }
  }
}

}

bool member_writer::needs_rule(const member& placed) const {
  return placed.is_cluster || !options_beyond_svd(placed, stated_).empty() ||
         std::ranges::any_of(placed.fields, [&](const field& each) {
           return each.omitted || !options_beyond_svd(each, placed).empty();
         });
}

/// The `<alternateGroup>` of each register, as an SVD file gave it to tell registers of one name
/// apart; empty for the others. An overlay rule could not tell such registers apart, so they get no
/// group if any of them needs a rule.
std::vector<std::string>
member_writer::alternate_groups(const std::vector<const member*>& all) const {
  std::multiset<std::string_view> names;
  std::set<std::string_view> with_rules;
  for (const member* each : all) {
    names.insert(each->name);
    if (needs_rule(*each))
      with_rules.insert(each->name);
  }
  std::vector<std::string> groups;
  for (const member* each : all) {
    const text stem{without_index(each->name), '_'};
    const bool grouped = each->alternate && each->identifier.starts_with(stem.view()) &&
                         !with_rules.contains(each->name) && names.count(each->name) > 1;
    groups.push_back(grouped ? identifier_characters(each->identifier.substr(stem.view().size()))
                             : "");
  }
  return groups;
}

void member_writer::add_members(pugi::xml_node parent, const std::vector<member>& members,
                                const std::string& path) {
  std::vector<const member*> all;
  for (const member& each : members)
    if (each.omitted)
      beyond_.note_defective(each);
    else
      all.push_back(&each);
  const std::vector<std::string> groups = alternate_groups(all);
  std::vector<wanted_name> wanted;
  wanted.reserve(all.size());
  for (std::size_t i = 0; i < all.size(); ++i)
    wanted.push_back({std::string{all[i]->name}, &all[i]->array, !groups[i].empty()});
  const std::vector<chosen_name> names = choose_names(wanted);

  std::map<std::uint64_t, std::size_t, std::greater<>> first_views; // by offset
  for (std::size_t i = 0; i < all.size(); ++i)
    if (!all[i]->alternate)
      first_views.emplace(all[i]->offset, i);

  for (std::size_t i = 0; i < all.size(); ++i) {
    const member& each = *all[i];
    beyond_.note_if_renamed(names[i], each);
    const pugi::xml_node node = parent.append_child(each.is_cluster ? "cluster" : "register");
    const bool needs_summary = each.is_cluster && each.summary.empty();
    add_heading(node, names[i], needs_summary ? names[i].name : each.summary, each.array);
    if (!groups[i].empty()) {
      add(node, "alternateGroup", groups[i]);
    } else if (each.alternate) {
      const auto other = first_views.lower_bound(each.offset);
      add(node, each.is_cluster ? "alternateCluster" : "alternateRegister",
          names[other != first_views.end() ? other->second : i].name);
    }
    add(node, "addressOffset", to_hex(each.offset));
    const std::string own_path = path + '.' + overlay::shown(names[i].name);
    if (each.is_cluster)
      add_members(node, each.members, own_path);
    else
      add_register(node, each, own_path);
  }
}

void member_writer::add_register(pugi::xml_node node, member reg, const std::string& path) {
  for (const field& each : reg.fields)
    if (each.omitted)
      beyond_.note_defective(each);
  reg.fields = written_fields(reg);
  beyond_.add(path, options_beyond_svd(reg, stated_));

  const tilehal::access_kind access = access_of(reg);

  add(node, "size", std::to_string(reg.width));
  add(node, "access", access_word(access));
  add(node, "resetValue", to_hex(reg.reset, reg.width));
  add(node, "resetMask",
      to_hex(tilehal::register_bits::mask(0, reg.width) & ~reg.reset_unknown, reg.width));
  if (has_signed_type(reg))
    add(node, "dataType", fmt::format("int{}_t", std::max(8U, std::bit_ceil(reg.width))));
  add_write_effect(node, access.on_write);
  add_read_effect(node, access.on_read);
  if (!reg.fields.empty())
    add_fields(node, chip_, reg, path, beyond_);
}

void add_address_blocks(pugi::xml_node peripheral, const std::vector<member>& members) {
  std::vector<block> all;
  collect_blocks(members, 0, all);
  std::ranges::sort(all);
  for (auto next = all.begin(); next != all.end();) {
    block run = *next;
    for (++next; next != all.end() && (next->first < run.end || (next->first == run.end &&
                                                                 next->is_window == run.is_window));
         ++next)
      run.end = std::max(run.end, next->end);
    const pugi::xml_node node = peripheral.append_child("addressBlock");
    add(node, "offset", to_hex(run.first));
    add(node, "size", to_hex(run.end - run.first));
    add(node, "usage", run.is_window ? "buffer" : "registers");
  }
}

}
