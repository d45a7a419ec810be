#pragma once

#include <tilehal/description/vector.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

// Comparing, sorting and searching, without the compile time of <algorithm>. Everything is sorted
// through one key type, so that there is only one sorting function to compile.
namespace tilehal::inline TILEHAL_ABI::description {

/// The lesser of two numbers.
template <class T> constexpr T smaller(T a, T b) { return b < a ? b : a; }

/// The greater of two numbers.
template <class T> constexpr T larger(T a, T b) { return a < b ? b : a; }

namespace detail {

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

/// A merge sort, which takes linear time for keys that are already in order. `spare` has room for
/// half of them.
constexpr void merge_sort(sort_key* keys, std::size_t count, sort_key* spare) {
  if (count < 2)
    return;
  const std::size_t half = count / 2;
  merge_sort(keys, half, spare);
  merge_sort(keys + half, count - half, spare);
  if (!(keys[half] < keys[half - 1]))
    return;
  for (std::size_t i = 0; i < half; ++i)
    spare[i] = keys[i];
  for (std::size_t left = 0, right = half, out = 0; left < half; ++out)
    keys[out] = right < count && keys[right] < spare[left] ? keys[right++] : spare[left++];
}

constexpr void sort(vector<sort_key>& keys) {
  vector<sort_key> spare(keys.size() / 2);
  merge_sort(keys.data(), keys.size(), spare.data());
}

/// The first of `count` sorted entries that is not less than `wanted`, or the end.
template <class T>
constexpr const T* first_not_below(const T* entries, std::size_t count, const T& wanted) {
  while (count != 0) {
    const std::size_t half = count / 2;
    const bool below = entries[half] < wanted;
    entries += below ? half + 1 : 0;
    count = below ? count - half - 1 : half;
  }
  return entries;
}

/// Sorts `entries` by their `first`, and keeps the order of equals.
template <class Entries>
  requires std::same_as<decltype(Entries::value_type::first), std::uint64_t>
constexpr void sort_by_first(Entries& entries) {
  vector<sort_key> keys;
  keys.reserve(entries.size());
  for (std::uint32_t i = 0; i < entries.size(); ++i)
    keys.push_back({entries[i].first, 0, i});
  sort(keys);
  Entries sorted;
  sorted.reserve(entries.size());
  for (const sort_key& key : keys)
    sorted.push_back(entries[key.entry]);
  entries.swap(sorted);
}

}
}
