#include "overlay/edited_device.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>

namespace codegen::overlay {
namespace {

/// The name of each deleted part points here.
constexpr std::string_view removal_mark = "deleted";

}

edited_device::edited_device(device& edited) : chip{edited}, groups_(edited.modules.size()) {
  std::unordered_map<std::string_view, std::size_t> owners;
  for (std::size_t i = 0; i < chip.modules.size(); ++i)
    if (chip.modules[i].like.empty())
      owners.emplace(chip.modules[i].name, i);
  for (module& each : chip.modules) {
    const auto owner = each.like.empty() ? owners.end() : owners.find(each.like);
    group_at_.push_back(owner != owners.end() ? owner->second : group_at_.size());
    layout_group& group = groups_[group_at_.back()];
    group.owner = &chip.modules[group_at_.back()];
    group.all.push_back(&each);
    ++group.living;
  }
  for (std::size_t i = 0; i < chip.enumerations.size(); ++i)
    enums_.emplace(chip.enumerations[i].name, i);
}

template <class Item>
edited_device::name_index& edited_device::index_of(const std::vector<Item>& list) {
  const auto [entry, is_new] = names_.try_emplace(list.data());
  for (std::size_t i = 0; is_new && i < list.size(); ++i)
    entry->second.emplace(lower_case(list[i].name), i);
  return entry->second;
}

template <class Item>
std::vector<Item*> edited_device::look_up(std::vector<Item>& list, std::string_view pattern) {
  std::vector<Item*> found;
  const std::string start = lower_case(pattern.substr(0, pattern.find_first_of("*?")));
  if (start.empty() || list.empty()) {
    for (Item& each : list)
      found.push_back(&each);
  } else {
    const name_index& index = index_of(list);
    const bool whole = start.size() == pattern.size();
    for (auto entry = index.lower_bound(start);
         entry != index.end() && (whole ? entry->first == start : entry->first.starts_with(start));
         ++entry)
      found.push_back(&list[entry->second]);
    std::ranges::sort(found);
    found.erase(std::unique(found.begin(), found.end()), found.end());
  }
  std::erase_if(found, [](const Item* each) { return is_removed(*each); });
  return found;
}

std::vector<module*> edited_device::candidates(std::vector<module>& list,
                                               std::string_view pattern) {
  return look_up(list, pattern);
}
std::vector<member*> edited_device::candidates(std::vector<member>& list,
                                               std::string_view pattern) {
  return look_up(list, pattern);
}

std::vector<const deep_index::place*>
edited_device::deep_candidates(module* in_module, member* cluster,
                               std::span<const std::string_view> patterns) {
  const void* scope = cluster;
  if (cluster == nullptr && in_module != nullptr)
    scope = &group_of(*in_module);
  auto index = deep_indexes_.find(scope);
  if (index == deep_indexes_.end() || !index->second.catch_up(changes_)) {
    index = deep_indexes_.insert_or_assign(scope, deep_index{changes_.size()}).first;
    if (in_module != nullptr)
      index->second.add(*in_module,
                        cluster != nullptr ? cluster->members : owner_of(*in_module).members);
    else
      for (module& each : chip.modules)
        index->second.add(each, each.members);
  }
  std::vector<const deep_index::place*> found = index->second.find(patterns);
  std::erase_if(found, [&](const deep_index::place* each) {
    bool is_gone = living_sharers(*each->in_module) == 0;
    for (; each != nullptr; each = each->cluster)
      is_gone = is_gone || is_removed(*each->in_member);
    return is_gone;
  });
  return found;
}

void edited_device::note_new_names(const member& part) {
  if (!deep_indexes_.empty())
    changes_.push_back(&part);
}

template <std::derived_from<item> Item>
Item* edited_device::namesake_called(std::vector<Item>& list, std::string_view identifier) {
  const std::size_t number = identifier.find_last_not_of("0123456789");
  if (number == identifier.npos || number + 1 == identifier.size() || identifier[number] != '_')
    return nullptr;
  const auto [entry, is_new] = namesakes_.try_emplace(list.data());
  if (is_new)
    for (const scope_name& name : name_scope(list))
      if (name.position == scope_name::whole &&
          (name.renamed || !list[name.index].identifier.empty()))
        entry->second.emplace(name.spelling.view(), namesake{name.index, list[name.index].name});
  const auto found = entry->second.find(lower_case(identifier));
  if (found == entry->second.end() || found->second.position >= list.size())
    return nullptr;
  Item& named = list[found->second.position];
  return named.name == found->second.name && !is_removed(named) ? &named : nullptr;
}
template module* edited_device::namesake_called(std::vector<module>&, std::string_view);
template member* edited_device::namesake_called(std::vector<member>&, std::string_view);
template field* edited_device::namesake_called(std::vector<field>&, std::string_view);
template enumerator* edited_device::namesake_called(std::vector<enumerator>&, std::string_view);

enumeration& edited_device::enum_called(std::string_view name) {
  const auto [entry, is_new] = enums_.try_emplace(name, chip.enumerations.size());
  return is_new ? chip.enumerations.emplace_back() : chip.enumerations[entry->second];
}

void edited_device::rename(module& named, std::string_view name) {
  for (family& each : chip.families)
    std::ranges::replace(each.modules, named.name, name);
  index_of(chip.modules)
      .emplace(lower_case(name), static_cast<std::size_t>(&named - chip.modules.data()));
  named.name = name;
}

void edited_device::rename(std::vector<member>& list, member& named, std::string_view name) {
  index_of(list).emplace(lower_case(name), static_cast<std::size_t>(&named - list.data()));
  named.name = name;
  note_new_names(named);
  twins.note(list, named);
}

void edited_device::redirect_twins(std::vector<member>& list, const member& served,
                                   std::string_view name) {
  if (std::ranges::none_of(candidates(list, served.name), [&](const member* each) {
        return each != &served && each->name == served.name;
      }))
    twins.redirect(list, served, name, chip.texts);
}

void edited_device::remove(module& leaving) {
  for (family& each : chip.families)
    std::erase(each.modules, leaving.name);
  remove(static_cast<item&>(leaving));
  layout_group& group = group_of(leaving);
  if (--group.living == 0 || group.owner != &leaving)
    return;
  while (is_removed(*group.all[group.next_heir]))
    ++group.next_heir;
  group.owner = group.all[group.next_heir];
  // The indexes are keyed by the address of a list's entries, and swapping keeps that valid.
  group.owner->members.swap(leaving.members);
  group.owner->folds.swap(leaving.folds);
  group.owner->aliases = leaving.aliases;
  group.owner->like = {};
}

void edited_device::remove(item& leaving) {
  leaving.name = removal_mark.substr(0, 0);
  leaving.omitted = true;
}

bool edited_device::is_removed(const item& named) {
  return named.name.data() == removal_mark.data();
}

void edited_device::settle(diagnostics& found) {
  twins.end_half_joined(found);
  for (module& each : chip.modules)
    if (const module& owner = owner_of(each); &owner != &each)
      each.like = owner.name;
  sweep(chip.modules);
  for (module& each : chip.modules)
    unfold_lone_twins(each.members, each.folds, chip.texts);
  std::erase_if(chip.families, [](const family& each) { return each.modules.empty(); });
}

}
