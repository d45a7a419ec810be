#pragma once

#include "support/lower_case.hpp"
#include "support/overlay_path.hpp"
#include "support/wildcard.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <set>
#include <string>
#include <vector>

namespace codegen::defects {

/// Whether an overlay line can hold `name` as it is.
inline bool is_simple_name(std::string_view name) {
  return !name.empty() && overlay::path_step(name) == overlay::shown(name);
}

/// What all of `names` start with, less any digits at its end.
inline std::string_view common_stem(const std::vector<std::string_view>& names) {
  std::string_view stem = names.front();
  for (const std::string_view each : names)
    while (!each.starts_with(stem))
      stem.remove_suffix(1);
  return stem.substr(0, stem.find_last_not_of("0123456789") + 1);
}

/// The names in one scope of a device, for spelling overlay lines about them.
class name_set {
public:
  template <std::derived_from<tilehal::description::item> Item>
  explicit name_set(const std::vector<Item>& items) {
    for (const Item& each : items)
      names_.insert(lower_case(each.name));
    for (const tilehal::description::scope_name& each : tilehal::description::name_scope(items))
      taken_.emplace(each.spelling.view());
  }

  /// Whether a part has this name, or the identifier that C++ would make of it.
  [[nodiscard]] bool contains(std::string_view name) const {
    return names_.contains(lower_case(name)) ||
           taken_.contains(tilehal::description::identifier(name).view());
  }

  /// Takes `name` for a new part. False if it is taken already.
  bool claim(std::string_view name) {
    return !name.empty() && !contains(name) &&
           taken_.emplace(tilehal::description::identifier(name).view()).second;
  }

  /// One step of a path that names exactly `chosen`: "GPIO?" if that will do, and else a list.
  [[nodiscard]] std::string step_for(const std::vector<std::string_view>& chosen) const {
    const std::string stem{common_stem(chosen)};
    const std::vector<std::vector<std::string>> tries = {
        {stem + '?'}, {stem + '?', stem + "??"}, {stem + '*'}};
    if (chosen.size() > 1 && stem.size() >= 3 && is_simple_name(stem))
      for (const std::vector<std::string>& patterns : tries)
        if (names_exactly(stem, patterns, chosen))
          return overlay::shown(patterns.front()) +
                 (patterns.size() == 1 ? "" : '|' + overlay::shown(patterns.back()));
    std::string list;
    for (const std::string_view each : chosen)
      list.append(list.empty() ? "" : "|").append(overlay::path_step(each));
    return list;
  }

private:
  /// Whether `patterns` match `chosen` and nothing else. Each pattern must match at least one name,
  /// or the overlay would get a note.
  [[nodiscard]] bool names_exactly(const std::string& stem,
                                   const std::vector<std::string>& patterns,
                                   const std::vector<std::string_view>& chosen) const {
    const std::string start = lower_case(stem);
    std::size_t in_scope = 0, among_chosen = 0;
    for (const std::string& pattern : patterns) {
      const auto matches = [&](std::string_view name) { return matches_wildcard(pattern, name); };
      const auto count = static_cast<std::size_t>(std::ranges::count_if(chosen, matches));
      if (count == 0)
        return false;
      among_chosen += count;
      for (auto name = names_.lower_bound(start);
           name != names_.end() && name->starts_with(start) && in_scope <= chosen.size(); ++name)
        in_scope += matches(*name) ? 1u : 0u;
    }
    return among_chosen == chosen.size() && in_scope == chosen.size();
  }

  std::multiset<std::string> names_;
  std::set<std::string, std::less<>> taken_; ///< identifiers
};

}
