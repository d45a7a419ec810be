#include "overlay/deep_index.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/names.hpp>

namespace codegen::overlay {

template <std::derived_from<item> Item>
void deep_index::add_names(const Item& part, std::size_t position) {
  names_.emplace(lower_case(part.name), position);
  // A path may also give a C++ name, to pick one of several parts that have the same name.
  names_.emplace(
      identifier(part.identifier.empty() ? without_index(part.name).view() : part.identifier)
          .view(),
      position);
  if constexpr (requires { part.fields; })
    for (const field& each : part.fields)
      add_names(each, position);
  if constexpr (requires { part.enumerators; })
    for (const enumerator& each : part.enumerators)
      add_names(each, position);
}

void deep_index::add(module& in_module, std::vector<member>& members, const place* cluster) {
  for (member& each : members) {
    positions_.emplace(&each, places_.size());
    add_names(each, places_.size());
    places_.push_back({&in_module, &each, cluster});
    add(in_module, each.members, &places_.back());
  }
}

bool deep_index::catch_up(std::span<const member* const> changes) {
  if (changes.size() - changes_seen_ > places_.size())
    return false;
  for (const member* each : changes.subspan(std::exchange(changes_seen_, changes.size())))
    if (const auto known = positions_.find(each); known != positions_.end())
      add_names(*each, known->second);
  return true;
}

std::vector<const deep_index::place*>
deep_index::find(std::span<const std::string_view> patterns) const {
  std::set<std::size_t> positions;
  const auto look_up = [&](const std::string& start, bool whole) {
    for (auto entry = names_.lower_bound({start, 0});
         entry != names_.end() && (whole ? entry->first == start : entry->first.starts_with(start));
         ++entry)
      positions.insert(entry->second);
  };
  for (const std::string_view pattern : patterns) {
    const std::size_t wildcard = pattern.find_first_of("*?");
    look_up(lower_case(pattern.substr(0, wildcard)), wildcard == pattern.npos);
    // DATA_2 may be the second part called DATA.
    if (const std::size_t gap = pattern.find_last_not_of("0123456789");
        gap != pattern.npos && pattern[gap] == '_')
      look_up(lower_case(pattern.substr(0, gap)), true);
  }
  std::vector<const place*> found;
  found.reserve(positions.size());
  for (const std::size_t each : positions)
    found.push_back(&places_[each]);
  return found;
}

}
