#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/coord.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// The columns or the rows of a grid. Number n lies `n * stride` bytes above the module's address.
struct axis {
  std::uint32_t first = 0;
  std::uint32_t last = 0;
  std::uint64_t stride = 0;
  std::uint64_t gaps = 0; ///< bit i is set where number `first + i` is missing

  /// An axis with gaps spans at most this many numbers.
  static constexpr std::uint32_t max_sparse_span = 64;

  /// Whether the column or row `number` exists.
  [[nodiscard]] TILEHAL_INLINE constexpr bool contains(std::int64_t number) const {
    return number >= first && number <= last &&
           (gaps == 0 || ((gaps >> (number - first)) & 1) == 0);
  }

  /// How many columns or rows exist, not counting gaps.
  [[nodiscard]] constexpr std::uint32_t size() const {
    return last - first + 1 - static_cast<std::uint32_t>(__builtin_popcountll(gaps));
  }

  friend constexpr bool operator==(const axis&, const axis&) = default;
};

/// Where a module lies: once at `address`, or once on each tile of a grid.
struct TILEHAL_ABI_TAG placement {
  std::uint64_t address = 0; ///< of the module, or of its tile (0, 0) even if that does not exist
  bool relative = false;     ///< `address` counts from a base that is given at run time
  bool tiled = false;        ///< whether the module is on a grid
  axis columns{};
  axis rows{};

  /// Whether the module has `tile`.
  [[nodiscard]] constexpr bool contains(coord tile) const {
    return columns.contains(tile.column) && rows.contains(tile.row);
  }

  /// The address of `tile`, which must be on the grid.
  [[nodiscard]] constexpr std::uint64_t address_of(coord tile) const {
    return address + static_cast<std::uint64_t>(tile.column) * columns.stride +
           static_cast<std::uint64_t>(tile.row) * rows.stride;
  }

  /// The address of the tile in the first column and the first row.
  [[nodiscard]] constexpr std::uint64_t lowest() const {
    return address_of({columns.first, rows.first});
  }

  /// The address of the tile in the last column and the last row.
  [[nodiscard]] constexpr std::uint64_t highest() const {
    return address_of({columns.last, rows.last});
  }

  /// Calls `visit(coord)` for every tile, column by column. A module with no grid has one tile,
  /// (0, 0).
  template <class Visit>
    requires std::is_invocable_v<Visit&, coord>
  constexpr void for_each_tile(Visit&& visit) const {
    for (std::int64_t column = columns.first; column <= columns.last; ++column)
      for (std::int64_t row = rows.first; row <= rows.last; ++row)
        if (contains({column, row}))
          visit(coord{column, row});
  }

  friend constexpr bool operator==(const placement&, const placement&) = default;
};

}
