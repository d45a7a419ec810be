#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/plain.hpp>
#include <tilehal/tile/tiling.hpp>
#include <tilehal/tile/vector/walk.hpp>
#include <tilehal/tile/vector_path.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

// Tilize and untilize of whole matrices on the host, in one pass and with no allocation:
//
//   const tilehal::tiling shape{.rows = 100, .columns = 70, .tile_format = data_format::Bfp8_b};
//   std::vector<std::byte> tiles(shape.tiled_bytes());
//   tilehal::tilize(shape, floats, tiles);
namespace tilehal::inline TILEHAL_ABI {

/// Which rows of tiles a call converts, and how. No option changes the value of a datum.
struct tilize_options {
  tile_row_range tile_rows = {}; ///< calls on ranges that do not overlap may run side by side
  vector_path path = best_vector_path();
  store_policy stores = store_policy::by_size;
};

/// Anything that a `std::span` can view, with trivially copyable elements. The element type is
/// ignored: the `tiling` says what the bytes mean.
template <class T>
concept readable_buffer = requires(T& buffer) {
  requires std::is_trivially_copyable_v<typename decltype(std::span{buffer})::value_type>;
};

/// A `readable_buffer` whose elements are not const.
template <class T>
concept writable_buffer =
    readable_buffer<T> && requires(T& buffer) { std::as_writable_bytes(std::span{buffer}); };

namespace detail {

template <direction Way>
void convert_matrix(const tiling& shape, std::span<const std::byte> from, std::span<std::byte> to,
                    const tilize_options& options) {
  const tile_job job = checked_job(shape, Way, from, to);
  const auto [first, count] = options.tile_rows;
  const std::size_t tile_rows = shape.tile_rows();
  require_in_range("tile_rows.first", first, 0, tile_rows);
  if (count != tile_row_range::rest)
    require_in_range("tile_rows.count", count, 0, tile_rows - first);
  require(is_available(options.path), path_name(options.path),
          "this processor cannot run that vector path");
  const std::size_t end = count == tile_row_range::rest ? tile_rows : first + count;
  if (first == end || shape.columns == 0)
    return;

  if (options.path != vector_path::plain) {
    vector_walk<Way>{job, options.path, options.stores}.convert(first, end);
    return;
  }
  job.for_each_tile_row(first, end, [&job](const region& tile_row) {
    for (std::size_t index = 0; index < job.tile_columns; ++index)
      if constexpr (Way == direction::to_tiles)
        plain_tilize(job, job.tile_of(tile_row, index));
      else
        plain_untilize(job, job.tile_of(tile_row, index));
  });
}

}

/// Converts a row-major matrix to tiles. Both buffers are those of the whole matrix, whatever range
/// is converted, and need no alignment. It fails, before it writes anything, on a buffer that is
/// too small, buffers that overlap, or formats with no conversion.
void tilize(const tiling& shape, const readable_buffer auto& matrix, writable_buffer auto&& tiles,
            const tilize_options& options = {}) {
  detail::convert_matrix<detail::direction::to_tiles>(
      shape, std::as_bytes(std::span{matrix}), std::as_writable_bytes(std::span{tiles}), options);
}

/// Converts tiles to a row-major matrix. It drops the padding, and does not write to any gap
/// between rows. Both buffers are those of the whole matrix, whatever range is converted, and need
/// no alignment. It fails, before it writes anything, on a buffer that is too small, buffers that
/// overlap, or formats with no conversion.
void untilize(const tiling& shape, const readable_buffer auto& tiles, writable_buffer auto&& matrix,
              const tilize_options& options = {}) {
  detail::convert_matrix<detail::direction::from_tiles>(
      shape, std::as_bytes(std::span{tiles}), std::as_writable_bytes(std::span{matrix}), options);
}

}
