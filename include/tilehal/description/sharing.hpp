#pragma once

#include <tilehal/description/sharing/cluster_fold.hpp>
#include <tilehal/description/sharing/plain_fold.hpp>
#include <tilehal/description/sharing/run_fold.hpp>

#include <string_view>

// A family or a fold leaves the parts that it names as they are. What they share is *derived* from
// them, and only typed access needs it: one more layout for a family, and one more array for a
// fold.
namespace tilehal::inline TILEHAL_ABI::description {

namespace detail {

constexpr void add_field_arrays(device& chip, member& reg, std::string_view path,
                                diagnostics& found) {
  for (const fold& each : reg.folds)
    if (!each.omitted)
      if (std::optional<field> folded =
              plain_fold{chip, each, path, found}.folded_array(reg.fields))
        reg.fields.push_back(std::move(*folded));
}

/// Adds the arrays of the folds that make no clusters.
constexpr void add_register_arrays(device& chip, vector<member>& members, const vector<fold>& folds,
                                   std::string_view path, diagnostics& found) {
  const name_lookup names = lookup_of(members);
  shared_twins twins;
  for (const fold& each : folds) {
    if (each.omitted || each.makes == fold::kind::clusters)
      continue;
    std::optional<member> folded;
    if (each.makes == fold::kind::run)
      folded = run_fold{chip, each, path, found}.folded_array(members, names, twins);
    else
      folded = plain_fold{chip, each, path, found}.folded_array(members, names, twins);
    if (folded)
      members.push_back(std::move(*folded));
  }
  twins.link(members);
}

/// Inner folds come first, and folds into clusters last, so that each can share the arrays of those
/// before it.
constexpr void add_member_arrays(device& chip, vector<member>& members, const vector<fold>& folds,
                                 std::string_view path, diagnostics& found) {
  for (member& each : members)
    if (each.is_cluster && !each.omitted)
      add_member_arrays(chip, each.members, each.folds, text{path, '.', without_index(each.name)},
                        found);
    else if (!each.folds.empty() && !each.omitted)
      add_field_arrays(chip, each, text{path, '.', without_index(each.name)}, found);
  if (!folds.empty())
    add_register_arrays(chip, members, folds, path, found);
  for (const fold& each : folds)
    if (!each.omitted && each.makes == fold::kind::clusters)
      if (auto folded = cluster_fold{chip, each, path, found}.folded_array(members))
        members.push_back(std::move(*folded));
}

/// Labels each module with its name, without the prefix that they all share: GPIOB gives "B".
constexpr vector<instance> instances_of(const vector<const module*>& modules) {
  std::size_t common = modules.front()->name.size();
  for (const module* each : modules)
    while (each->name.substr(0, common) != modules.front()->name.substr(0, common))
      --common;
  for (const module* each : modules)
    while (splits_number(each->name, common))
      --common;
  vector<instance> all;
  all.reserve(modules.size());
  for (const module* each : modules)
    all.push_back({each->name, each->name.substr(common)});
  return all;
}

constexpr void add_family_layout(device& chip, family& group, diagnostics& found) {
  group.layout = {};
  static_cast<item&>(group.layout) = group;
  const vector<const module*> modules = members_of(chip, group);
  if (modules.empty())
    return;
  common_parts common{chip, instances_of(modules), group.where, found};
  vector<const vector<member>*> lists;
  bool same_aliases = true;
  for (const module* each : modules) {
    lists.push_back(&each->members);
    same_aliases = same_aliases && each->aliases == modules.front()->aliases;
  }
  group.layout.members = common.members(std::move(lists), group.name);
  if (group.layout.members.empty())
    found.push_back({severity::note, "left-out", group.where,
                     text{group.name, " has no register: ", common.obstacle}});
  if (same_aliases)
    group.layout.aliases = modules.front()->aliases;
  else
    common.note(group.name, "", {"the aliases"});
}

}

/// Adds the array of each fold, and the layout of each family, to a device that has passed `check`.
/// A fold that cannot be made is an error of the kind "bad-fold". Notes of the kind "left-out" list
/// what each lacks. The result is for `tables`, and cannot be checked or converted again.
constexpr void add_shared_parts(device& chip, diagnostics& found) {
  for (module& each : chip.modules)
    if (!each.omitted)
      detail::add_member_arrays(chip, each.members, each.folds, each.name, found);
  for (family& each : chip.families)
    if (!each.omitted)
      detail::add_family_layout(chip, each, found);
}

}
