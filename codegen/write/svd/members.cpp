#include "write/svd/members.hpp"

#include "support/regs_words.hpp"
#include "write/svd/fields.hpp"
#include "write/svd/xml_text.hpp"

#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/access_words.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <set>
#include <unordered_map>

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

/// The most elements that an array may have and still be written one by one.
constexpr std::uint32_t most_written_elements = 1024;

/// Whether pyOCD would get `dim` wrong on `array`. It shows only the first element of a register
/// array in a cluster, misplaces the clusters in an array of clusters, and numbers every array of
/// clusters from 0.
bool misleads_viewers(const member& array, bool in_cluster) {
  const array_shape& shape = array.array;
  if (shape.count == 0 || !array.is_cluster)
    return shape.count != 0 && in_cluster;
  return shape.first != 0 || !shape.labels.empty() || !shape.dimensions.empty() ||
         std::ranges::any_of(array.members, &member::is_cluster);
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
  return placed.is_cluster || placed.acts_as != tilehal::alias_kind::none ||
         !placed.array.dimensions.empty() || !options_beyond_svd(placed, stated_).empty() ||
         std::ranges::any_of(placed.fields, [&](const field& each) {
           return each.omitted || !options_beyond_svd(each, placed).empty();
         });
}

/// The `<alternateGroup>` of each register, as an SVD file gave it to tell registers of one name
/// apart; empty for the others. An overlay rule could not tell such registers apart, so they get no
/// group if any of them needs a rule.
std::vector<std::string>
member_writer::alternate_groups(const std::vector<written_part>& all) const {
  std::unordered_map<std::string_view, std::size_t> uses;
  for (const written_part& each : all)
    ++uses[each.source->name];
  std::set<std::string_view> with_rules;
  for (const written_part& each : all)
    if (uses[each.source->name] > 1 && (each.is_element || needs_rule(*each.source)))
      with_rules.insert(each.source->name);
  std::vector<std::string> groups;
  for (const written_part& part : all) {
    const member& each = *part.source;
    const text stem{without_index(each.name), '_'};
    const bool grouped = each.alternate && each.identifier.starts_with(stem.view()) &&
                         !with_rules.contains(each.name) && uses[each.name] > 1;
    groups.push_back(grouped ? identifier_characters(each.identifier.substr(stem.view().size()))
                             : "");
  }
  return groups;
}

std::vector<written_part> member_writer::parts_for(const std::vector<member>& members,
                                                   bool in_cluster) {
  std::vector<written_part> all;
  for (const member& each : members) {
    if (each.omitted) {
      beyond_.note_defective(each);
    } else if (!misleads_viewers(each, in_cluster)) {
      all.push_back({&each});
    } else if (each.array.count > most_written_elements) {
      beyond_.note("an array that is too long to write out keeps a <dim> that pyOCD misreads",
                   each);
      all.push_back({&each});
    } else {
      for (std::uint32_t i = 0; i < each.array.count; ++i)
        all.push_back({&each, true, i});
    }
  }
  return all;
}

void member_writer::add_members(pugi::xml_node parent, const std::vector<member>& members,
                                const std::string& path, bool in_cluster) {
  const std::vector<written_part> all = parts_for(members, in_cluster);
  const std::vector<std::string> groups = alternate_groups(all);
  std::vector<wanted_name> wanted;
  wanted.reserve(all.size());
  std::map<std::uint64_t, std::size_t, std::greater<>> first_views; // by offset
  std::unordered_map<std::string_view, std::size_t> first_named;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const member& each = *all[i].source;
    if (all[i].is_element)
      wanted.push_back({plain_name(element_name(each.name, each.array, all[i].position))});
    else
      wanted.push_back({std::string{each.name}, &each.array, !groups[i].empty()});
    if (!each.alternate)
      first_views.emplace(all[i].offset(), i);
    first_named.emplace(each.name, i);
  }
  const std::vector<chosen_name> names = choose_names(wanted);

  for (std::size_t i = 0; i < all.size(); ++i) {
    const member& each = *all[i].source;
    beyond_.note_if_renamed(names[i], each);
    const pugi::xml_node node = parent.append_child(each.is_cluster ? "cluster" : "register");
    const bool needs_summary = each.is_cluster && each.summary.empty();
    add_heading(node, names[i], needs_summary ? names[i].name : each.summary, each.array);
    if (!groups[i].empty()) {
      add(node, "alternateGroup", groups[i]);
    } else if (each.alternate) {
      const auto other = first_views.lower_bound(all[i].offset());
      add(node, each.is_cluster ? "alternateCluster" : "alternateRegister",
          names[other != first_views.end() ? other->second : i].name);
    }
    add(node, "addressOffset", to_hex(all[i].offset()));
    const std::string own_path = all[i].position == 0 ? path_to(path, names[i]) : "";
    if (groups[i].empty())
      beyond_.add_original(own_path, names[i], each, each.array,
                           all[i].is_element ? each.array.count : 1);
    if (const auto served = first_named.find(each.acts_on);
        each.acts_as != tilehal::alias_kind::none && served != first_named.end())
      beyond_.add(own_path,
                  {fmt::format("{} {}", acts_words[static_cast<std::size_t>(each.acts_as)],
                               regs::list_word({names[served->second].name}))});
    if (each.is_cluster)
      add_members(node, each.members, own_path, true);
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
    add_fields(node, reg, path, values_, beyond_);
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
