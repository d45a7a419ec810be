#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/follower.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>
#include <tilehal/tile/numbers.hpp>
#include <tilehal/tile/padding.hpp>
#include <tilehal/tile/tile_shape.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A list of a tensor's sizes, outermost first.
template <class T>
concept dimension_list = requires(const T& sizes) {
  requires integer<std::remove_cvref_t<decltype(*sizes.begin())>>;
  sizes.end();
};

}

/// A row-major matrix, or a batch of them, and the tiles that hold it. The functions that give
/// sizes fail if a size overflows or the tile's shape is not one of tt-metal's.
struct tiling {
  std::size_t rows = 0;
  std::size_t columns = 0;
  data_format matrix_format = data_format::Float32;
  /// The format of the tiles' datums. Until it is set, it follows `matrix_format`.
  detail::follower<data_format, tiling> tile_format = {};
  number_rule rule = number_rule::standard;
  /// Datums from the start of one row to the next. Until it is set, it follows `columns`.
  detail::follower<std::size_t, tiling> row_pitch = {};
  padding_value padding = {}; ///< what fills out edge tiles
  tile_shape tile = {};
  std::size_t batch = 1; ///< how many matrices follow one another; each is padded by itself

  /// A copy that describes a contiguous tensor. The last two dimensions are the rows and columns,
  /// and the product of the others is the batch. A single dimension is one row.
  template <detail::dimension_list List = std::initializer_list<std::size_t>>
  [[nodiscard]] constexpr tiling for_tensor(const List& dimensions) const {
    tiling tensor = *this;
    tensor.batch = tensor.rows = tensor.columns = 1;
    for (const auto dimension : dimensions) {
      require_in_range("a tensor's dimension", dimension, 0, SIZE_MAX);
      tensor.batch = size(tensor.batch, tensor.rows);
      tensor.rows = tensor.columns;
      tensor.columns = static_cast<std::size_t>(dimension);
    }
    tensor.row_pitch = tiling{}.row_pitch;
    return tensor;
  }

  /// The rows of tiles in the whole batch.
  [[nodiscard]] constexpr std::size_t tile_rows() const {
    return size(batch, tiles_over(rows, tile.height));
  }

  /// The tiles in each row of tiles.
  [[nodiscard]] constexpr std::size_t tile_columns() const {
    return tiles_over(columns, tile.width);
  }

  /// The bytes from the first matrix's first datum to the end of the last one's last.
  [[nodiscard]] constexpr std::size_t matrix_bytes() const {
    if (rows == 0 || columns == 0 || batch == 0)
      return 0;
    const std::size_t datums = size(size(batch, rows) - 1, row_pitch.value_or(columns), columns);
    return size(datums, datum_bytes(matrix_format));
  }

  /// The bytes of all the tiles.
  [[nodiscard]] constexpr std::size_t tiled_bytes() const {
    return size(size(tile_rows(), tile_columns()), tile.bytes(tile_format.value_or(matrix_format)));
  }

private:
  template <class, class> friend class detail::follower;

  static data_format leader_of(const decltype(tile_format)& member) {
    return owner_of(&member, offsetof(tiling, tile_format)).matrix_format;
  }

  static std::size_t leader_of(const decltype(row_pitch)& member) {
    return owner_of(&member, offsetof(tiling, row_pitch)).columns;
  }

  static const tiling& owner_of(const void* member, std::size_t offset) {
    return *reinterpret_cast<const tiling*>(static_cast<const char*>(member) - offset);
  }

  [[nodiscard]] constexpr std::size_t tiles_over(std::size_t datums, std::size_t each) const {
    if (const char* problem = tile.problem())
      fail("tiling", problem);
    return datums / each + (datums % each != 0 ? 1 : 0);
  }

  /// Returns `count * each + more`.
  static constexpr std::size_t size(std::size_t count, std::size_t each, std::size_t more = 0) {
    std::size_t total = 0;
    require(!__builtin_mul_overflow(count, each, &total) &&
                !__builtin_add_overflow(total, more, &total),
            "tiling", "the matrix is larger than memory can be");
    return total;
  }
};

/// Some of the rows of tiles, counted through the whole batch. By default, `count` takes all the
/// rows from `first` on.
struct tile_row_range {
  /// The `count` that takes every row from `first` on.
  static constexpr std::size_t rest = SIZE_MAX;
  std::size_t first = 0;
  std::size_t count = rest;
};

}
