#pragma once

#include <tilehal/description/ordering.hpp>
#include <tilehal/description/vector.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// How many characters must be added, removed or replaced to turn `a` into `b`.
constexpr std::uint32_t edit_distance(std::string_view a, std::string_view b) {
  vector<std::uint32_t> costs;
  for (std::uint32_t j = 0; j <= b.size(); ++j)
    costs.push_back(j);
  for (const char from_a : a) {
    std::uint32_t diagonal = costs[0]++;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::uint32_t replaced = diagonal + (from_a == b[j - 1] ? 0 : 1);
      diagonal = costs[j];
      costs[j] = smaller(replaced, smaller(costs[j], costs[j - 1]) + 1);
    }
  }
  return costs.back();
}

}
