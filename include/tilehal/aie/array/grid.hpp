#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/coord.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// Where the tiles of an array, or of some adjacent columns of one, lie in the address space. Row 0
/// is the shim row, the mem tiles' rows come next, and the compute tiles' rows last.
struct array_grid {
  std::uint64_t base = 0;          ///< the address of tile (0, 0)
  std::uint64_t column_stride = 0; ///< bytes from one column to the next
  std::uint64_t row_stride = 0;    ///< bytes from one row to the next
  std::uint32_t columns = 0;
  std::uint32_t rows = 0; ///< how many rows, with the shim row
  std::uint32_t mem_tile_rows = 0;

  /// The tile that `address` falls in. It may be off the grid: ask `contains`.
  [[nodiscard]] constexpr coord tile_at(std::uint64_t address) const {
    return {(address - base) / column_stride, (address - base) % column_stride / row_stride};
  }

  /// How far `address` lies into its tile.
  [[nodiscard]] constexpr std::uint32_t offset_at(std::uint64_t address) const {
    return static_cast<std::uint32_t>((address - base) % row_stride);
  }

  /// Whether the grid has `tile`.
  [[nodiscard]] constexpr bool contains(coord tile) const {
    const std::int64_t column = tile.column, row = tile.row;
    return column >= 0 && column < columns && row >= 0 && row < rows;
  }

  /// Whether `tile` is on the grid, in a row of mem tiles.
  [[nodiscard]] constexpr bool is_mem_tile(coord tile) const {
    const std::int64_t row = tile.row;
    return contains(tile) && row >= 1 && row <= mem_tile_rows;
  }

  /// The address at which `tile` starts.
  [[nodiscard]] constexpr std::uint64_t address_of(coord tile) const {
    return base + static_cast<std::uint64_t>(tile.column) * column_stride +
           static_cast<std::uint64_t>(tile.row) * row_stride;
  }

  /// The grid of `count` columns from `first` on, which numbers them from 0.
  [[nodiscard]] constexpr array_grid partition(std::uint32_t first, std::uint32_t count) const {
    return {address_of({first, 0}), column_stride, row_stride, count, rows, mem_tile_rows};
  }
};

}
