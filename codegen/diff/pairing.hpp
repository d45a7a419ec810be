#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <string>
#include <unordered_map>
#include <vector>

namespace codegen::diff {

/// A part in the old description and the same part in the new. One is null if it was added or
/// removed.
template <class Part> struct part_pair {
  const Part* before;
  const Part* after;
};

/// Pairs parts that have the same first key, then those left that have the same second, and so on.
/// An empty key matches nothing. The pairs are in the old order, and added parts follow them.
template <class Part>
std::vector<part_pair<Part>>
pair_up(const std::vector<Part>& before, const std::vector<Part>& after,
        std::initializer_list<std::function<std::string(const Part&)>> keys) {
  std::vector<part_pair<Part>> pairs;
  pairs.reserve(before.size());
  for (const Part& each : before)
    pairs.push_back({&each, nullptr});
  std::vector<bool> taken(after.size());
  for (const auto& key_of : keys) {
    std::unordered_map<std::string, std::vector<std::size_t>>
        waiting; // each list is reversed, so that `back` is the earliest part
    for (std::size_t i = after.size(); i-- > 0;)
      if (!taken[i])
        waiting[key_of(after[i])].push_back(i);
    waiting.erase("");
    for (part_pair<Part>& each : pairs) {
      const auto found = each.after == nullptr ? waiting.find(key_of(*each.before)) : waiting.end();
      if (found == waiting.end() || found->second.empty())
        continue;
      each.after = &after[found->second.back()];
      taken[found->second.back()] = true;
      found->second.pop_back();
    }
  }
  for (std::size_t i = 0; i < after.size(); ++i)
    if (!taken[i])
      pairs.push_back({nullptr, &after[i]});
  return pairs;
}

}
