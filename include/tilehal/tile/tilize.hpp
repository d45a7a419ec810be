#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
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

/// What a call may choose beyond the shape. None of it changes a byte that the call writes.
struct tilize_options {
  tile_row_range tile_rows = {}; ///< calls on ranges that do not overlap may run side by side
  vector_path path = best_vector_path();
  store_policy stores = store_policy::by_size;
};

/// Anything that a `std::span` can view, of plain data. Only its bytes count.
template <class T>
concept readable_buffer = requires(T& buffer) {
  requires std::is_trivially_copyable_v<typename decltype(std::span{buffer})::value_type>;
};

/// The same, and not const.
template <class T>
concept writable_buffer =
    readable_buffer<T> && requires(T& buffer) { std::as_writable_bytes(std::span{buffer}); };

namespace detail {

[[noreturn]] TILEHAL_COLD void fail_without_conversion(const char* call, data_format from,
                                                       data_format to, number_rule rule) {
  const bool special = rule != number_rule::standard;
  char problem[96];
  __builtin_snprintf(problem, sizeof problem, "there is no conversion from %s to %s%s",
                     format_name(from), format_name(to), special ? " under this rule" : "");
  fail(call, problem);
}

[[noreturn]] TILEHAL_COLD void fail_too_small(const char* call, const char* buffer,
                                              std::size_t size, std::size_t needed) {
  char problem[128];
  __builtin_snprintf(problem, sizeof problem,
                     "the %s buffer has %zu bytes, and the shape needs %zu", buffer, size, needed);
  fail(call, problem);
}

inline tile_job checked_job(const tiling& shape, direction way, std::span<const std::byte> from,
                            std::span<std::byte> to) {
  const bool tilizing = way == direction::to_tiles;
  const char* call = tilizing ? "tilize" : "untilize";
  require(!is_block_float(shape.matrix_format), call, "a block format exists only as tiles");
  const data_format in = tilizing ? shape.matrix_format : shape.tile_format;
  const data_format out = tilizing ? shape.tile_format : shape.matrix_format;
  // How tiles were rounded has no bearing on reading them back.
  const bool one_way = shape.rule == number_rule::twice || shape.rule == number_rule::truncating;
  const number_rule rule = !tilizing && one_way ? number_rule::device : shape.rule;
  const datum_conversion convert = find_conversion(in, out, rule);
  if (convert == nullptr)
    fail_without_conversion(call, in, out, rule);
  require(shape.row_pitch >= shape.columns, call, "row_pitch is less than columns");
  require(std::uint64_t{shape.padding} >> datum_bits(shape.matrix_format) == 0, call,
          "padding is wider than a datum of the matrix");

  const std::size_t read = tilizing ? shape.matrix_bytes() : shape.tiled_bytes();
  const std::size_t written = tilizing ? shape.tiled_bytes() : shape.matrix_bytes();
  if (from.size() < read)
    fail_too_small(call, "input", from.size(), read);
  if (to.size() < written)
    fail_too_small(call, "output", to.size(), written);
  const auto source = reinterpret_cast<std::uintptr_t>(from.data());
  const auto target = reinterpret_cast<std::uintptr_t>(to.data());
  require(source + read <= target || target + written <= source, call,
          "the input and the output overlap");
  return {shape, convert, reinterpret_cast<const std::uint8_t*>(from.data()),
          reinterpret_cast<std::uint8_t*>(to.data())};
}

inline void convert_matrix(const tiling& shape, direction way, std::span<const std::byte> from,
                           std::span<std::byte> to, const tilize_options& options) {
  const tile_job job = checked_job(shape, way, from, to);
  const auto [first, count] = options.tile_rows;
  require_in_range("tile_rows.first", first, 0, shape.tile_rows());
  if (count != tile_row_range::rest)
    require_in_range("tile_rows.count", count, 0, shape.tile_rows() - first);
  require(is_available(options.path), path_name(options.path),
          "this processor cannot run that vector path");
  if (shape.columns == 0)
    return;

  const std::size_t end = count == tile_row_range::rest ? shape.tile_rows() : first + count;
  if (const auto task = task_for(job, way); task && options.path != vector_path::plain) {
    panel_walk{job, way, *task, options.path, options.stores}.convert(first, end);
    return;
  }
  for (std::size_t row = first; row < end; ++row)
    for (std::size_t column = 0; column < shape.tile_columns(); ++column)
      (way == direction::to_tiles ? plain_tilize : plain_untilize)(job, row, column);
}

}

/// Converts a row-major matrix to tiles. Both buffers are those of the whole matrix, whatever range
/// is converted, and need no alignment. It fails, before it writes anything, on a buffer that is
/// too small, buffers that overlap, or formats with no conversion.
void tilize(const tiling& shape, const readable_buffer auto& matrix, writable_buffer auto&& tiles,
            const tilize_options& options = {}) {
  detail::convert_matrix(shape, detail::direction::to_tiles, std::as_bytes(std::span{matrix}),
                         std::as_writable_bytes(std::span{tiles}), options);
}

/// The reverse. It drops the padding, and leaves alone any gap between the matrix's rows.
void untilize(const tiling& shape, const readable_buffer auto& tiles, writable_buffer auto&& matrix,
              const tilize_options& options = {}) {
  detail::convert_matrix(shape, detail::direction::from_tiles, std::as_bytes(std::span{tiles}),
                         std::as_writable_bytes(std::span{matrix}), options);
}

}
