#pragma once

#include <tilehal/core/axis.hpp>
#include <tilehal/description/ordering.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// The tiles of a module. A module with no grid has one.
struct tile_set {
  std::uint64_t address;
  axis outer; ///< the axis with the longer stride
  axis inner;
  std::uint64_t reach; ///< the offset of a tile's last byte

  constexpr tile_set(const placement& where, std::uint64_t last_offset)
      : address{where.address},
        outer{where.columns.stride < where.rows.stride ? where.rows : where.columns},
        inner{where.columns.stride < where.rows.stride ? where.columns : where.rows},
        reach{last_offset} {}

  [[nodiscard]] constexpr std::uint64_t line_reach() const {
    return inner.last * inner.stride + reach;
  }
};

/// Tiles, or lines of tiles, along one axis.
struct tile_line {
  const axis& along;
  std::uint64_t base;
  std::uint64_t reach;
};

/// The addresses of two tiles, or of two lines of tiles.
struct near_pair {
  std::uint64_t a;
  std::uint64_t b;
  bool same_position;
};

/// The pairs of positions on two axes that are near enough to overlap, one for each distance.
constexpr vector<near_pair> near_pairs(tile_line a, tile_line b, bool skip_same) {
  vector<sort_key> keys; // {distance, whether both are one position, the first position}
  for (std::uint32_t i = a.along.first; i <= a.along.last; ++i) {
    const std::uint64_t at_a = a.base + i * a.along.stride;
    std::uint64_t j = b.along.first;
    if (b.along.stride != 0 && at_a > b.base + b.reach)
      j = larger(j, (at_a - b.base - b.reach) / b.along.stride);
    for (; j <= b.along.last && b.base + j * b.along.stride <= at_a + a.reach; ++j) {
      const std::uint64_t at_b = b.base + j * b.along.stride;
      if (at_b + b.reach >= at_a && !(skip_same && i == j) && a.along.contains(i) &&
          b.along.contains(static_cast<std::int64_t>(j)))
        keys.push_back({at_b - at_a, i == j, i});
    }
  }
  sort(keys);
  vector<near_pair> pairs;
  for (std::size_t i = 0; i < keys.size(); ++i)
    if (i == 0 || keys[i - 1].value != keys[i].value || keys[i - 1].rank != keys[i].rank) {
      const std::uint64_t at_a = a.base + keys[i].entry * a.along.stride;
      pairs.push_back({at_a, at_a + keys[i].value, keys[i].rank != 0});
    }
  return pairs;
}

/// Calls `visit` with pairs of tiles that are near enough to overlap, until it returns true.
/// Whether two tiles overlap depends only on the distance between them, so each distance comes
/// once. If `one_module`, no tile is paired with itself.
template <std::predicate<near_pair> Visit>
constexpr void for_each_near_tiles(const tile_set& a, const tile_set& b, bool one_module,
                                   Visit visit) {
  for (const near_pair lines : near_pairs({a.outer, a.address, a.line_reach()},
                                          {b.outer, b.address, b.line_reach()}, false))
    for (const near_pair tiles :
         near_pairs({a.inner, lines.a, a.reach}, {b.inner, lines.b, b.reach},
                    one_module && lines.same_position))
      if (visit(tiles))
        return;
}

}
