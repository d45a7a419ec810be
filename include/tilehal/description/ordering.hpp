#pragma once

#include <tilehal/core/config.hpp>

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <vector>

// Everything here is sorted through one key type, because each instantiation of `std::sort` adds
// to the compile time of every file that embeds a description.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Orders entries by a value, then by rank, then as they came.
struct sort_key {
  std::uint64_t value;
  std::uint32_t rank;
  std::uint32_t entry;

  friend constexpr bool operator<(const sort_key& a, const sort_key& b) {
    return a.value != b.value ? a.value < b.value
           : a.rank != b.rank ? a.rank < b.rank
                              : a.entry < b.entry;
  }
};

constexpr void sort(std::vector<sort_key>& keys) {
  std::sort(keys.data(), keys.data() + keys.size());
}

/// Sorts `entries` by their `first`, and keeps the order of equals.
template <class Entry>
  requires std::same_as<decltype(Entry::first), std::uint64_t>
constexpr void sort_by_first(std::vector<Entry>& entries) {
  std::vector<sort_key> keys;
  keys.reserve(entries.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i)
    keys.push_back({entries[i].first, 0, i});
  sort(keys);
  for (std::uint32_t i = 0; i < entries.size(); ++i) // follows each cycle of the permutation
    for (std::uint32_t to = i; keys[to].entry != to;) {
      const std::uint32_t from = keys[to].entry;
      keys[to].entry = to;
      if (from != i) {
        std::swap(entries[to], entries[from]);
        to = from;
      }
    }
}

}
