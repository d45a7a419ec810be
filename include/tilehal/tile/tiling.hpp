#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>
#include <tilehal/tile/numbers.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// A row-major matrix and the tiles that hold it. Its sizes fail if they overflow.
struct tiling {
  std::size_t rows = 0;
  std::size_t columns = 0;
  data_format matrix_format = data_format::Float32;
  data_format tile_format = matrix_format;
  number_rule rule = number_rule::standard;
  std::size_t row_pitch = columns; ///< datums from the start of one row to the next
  std::uint32_t padding = 0;       ///< the bits, in `matrix_format`, that fill out edge tiles

  [[nodiscard]] constexpr std::size_t tile_rows() const { return tiles_covering(rows); }
  [[nodiscard]] constexpr std::size_t tile_columns() const { return tiles_covering(columns); }

  /// The bytes from the matrix's first datum to the end of its last.
  [[nodiscard]] constexpr std::size_t matrix_bytes() const {
    if (rows == 0 || columns == 0)
      return 0;
    return size(size(rows - 1, row_pitch, columns), datum_bytes(matrix_format));
  }

  /// The bytes of all the tiles.
  [[nodiscard]] constexpr std::size_t tiled_bytes() const {
    return size(size(tile_rows(), tile_columns()), tile_bytes(tile_format));
  }

private:
  static constexpr std::size_t size(std::size_t count, std::size_t each, std::size_t more = 0) {
    std::size_t total = 0;
    require(!__builtin_mul_overflow(count, each, &total) &&
                !__builtin_add_overflow(total, more, &total),
            "tiling", "the matrix is larger than memory can be");
    return total;
  }
};

/// Some of a matrix's rows of tiles. A `count` that is left alone means all from `first` on.
struct tile_row_range {
  static constexpr std::size_t rest = SIZE_MAX;
  std::size_t first = 0;
  std::size_t count = rest;
};

}
