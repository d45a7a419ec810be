#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/numbers.hpp>
#include <tilehal/tile/tiling.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>

// Checks the arguments of a tilize or untilize call, and works out the sizes that the loops need.
namespace tilehal::inline TILEHAL_ABI::detail {

static_assert(std::endian::native == std::endian::little, "tiles are little-endian");

enum class direction : bool { to_tiles, from_tiles };

/// A rectangle of the matrix, and the tile or tiles that hold it.
struct region {
  std::uint8_t* matrix;
  std::uint8_t* tiles;
  std::size_t rows;
  std::size_t columns;
};

constexpr std::size_t smaller(std::size_t a, std::size_t b) { return a < b ? a : b; }

/// One call whose arguments have been checked. All sizes are in bytes.
struct tile_job {
  const tiling& shape;
  number_rule rule; ///< the rule in force for this direction
  datum_conversion convert;
  std::uint32_t padding;
  std::uint8_t* matrix;
  std::uint8_t* tiles;
  data_format tile_format = shape.tile_format;
  std::size_t matrix_datum = datum_bytes(shape.matrix_format);
  std::size_t pitch = shape.row_pitch * matrix_datum;
  std::size_t tile_size = shape.tile.bytes(tile_format);
  std::size_t exponents_size = shape.tile.exponent_bytes(tile_format);
  std::size_t face_row_size = face_width * datum_bits(tile_format) / 8; ///< in a tile
  std::size_t tile_columns = shape.tile_columns();
  std::size_t matrix_tile_rows = (shape.rows - 1) / shape.tile.height + 1; ///< of one matrix

  /// One row of tiles, counted through the whole batch.
  [[nodiscard]] region tile_row(std::size_t index) const {
    const std::size_t row = index % matrix_tile_rows * shape.tile.height;
    return {matrix + (index / matrix_tile_rows * shape.rows + row) * pitch,
            tiles + index * tile_columns * tile_size, smaller(shape.rows - row, shape.tile.height),
            shape.columns};
  }

  /// Calls `visit` with the region of each row of tiles from `first` up to `end`.
  void for_each_tile_row(std::size_t first, std::size_t end, auto visit) const {
    for (; first < end; ++first)
      visit(tile_row(first));
  }

  /// Whether the datums keep their bits, and only change their places.
  [[nodiscard]] bool only_moves() const {
    return convert == scalar::unchanged && exponents_size == 0;
  }

  /// The part of a row of tiles that one tile holds.
  [[nodiscard]] region tile_of(const region& tile_row, std::size_t index) const {
    const std::size_t column = index * shape.tile.width;
    return {tile_row.matrix + column * matrix_datum, tile_row.tiles + index * tile_size,
            tile_row.rows, smaller(tile_row.columns - column, shape.tile.width)};
  }
};

[[noreturn]] TILEHAL_COLD void fail_without_conversion(const char* call, data_format from,
                                                       data_format to, number_rule rule) {
  // The rules for weights come last, so they are the ones suggested where they apply.
  const char* suggestion = nullptr;
  for (const number_rule other : number_rules)
    if (find_conversion(from, to, other) != nullptr)
      suggestion = rule_name(other);
  char problem[128];
  if (suggestion == nullptr)
    __builtin_snprintf(problem, sizeof problem, "there is no conversion from %s to %s",
                       format_name(from), format_name(to));
  else
    __builtin_snprintf(problem, sizeof problem,
                       "there is no conversion from %s to %s under the rule %s; %s has one",
                       format_name(from), format_name(to), rule_name(rule), suggestion);
  fail(call, problem);
}

[[noreturn]] TILEHAL_COLD void fail_too_small(const char* call, const char* buffer,
                                              std::size_t size, std::size_t needed) {
  char problem[128];
  __builtin_snprintf(problem, sizeof problem,
                     "the %s buffer has %zu bytes, and the shape needs %zu", buffer, size, needed);
  fail(call, problem);
}

/// Whether padding is infinity or NaN, and shares a block's exponent with some of the data.
inline bool padding_would_zero_data(const tiling& shape, std::uint32_t padding) {
  const std::size_t along_blocks = shape.tile.transpose_within_face ? shape.rows : shape.columns;
  const std::uint32_t upper_half = datum_bytes(shape.matrix_format) == 4 ? padding >> 16 : padding;
  return is_block_float(shape.tile_format) && along_blocks % face_width != 0 &&
         (upper_half & 0x7F80) == 0x7F80;
}

inline tile_job checked_job(const tiling& shape, direction way, std::span<const std::byte> from,
                            std::span<std::byte> to) {
  const bool tilizing = way == direction::to_tiles;
  const char* call = tilizing ? "tilize" : "untilize";
  require(!is_block_float(shape.matrix_format), call, "a block format exists only as tiles");
  const data_format tile_format = shape.tile_format;
  const data_format in = tilizing ? shape.matrix_format : tile_format;
  const data_format out = tilizing ? tile_format : shape.matrix_format;
  // These two rules only say how the device rounds. It reads such tiles back as it reads any other.
  const bool one_way = shape.rule == number_rule::twice || shape.rule == number_rule::truncating;
  const number_rule rule =
      !tilizing && one_way ? number_rule::device : rule_in_force(in, out, shape.rule);
  const datum_conversion convert = find_conversion(in, out, rule);
  if (convert == nullptr)
    fail_without_conversion(call, in, out, rule);

  const std::uint32_t padding = shape.padding.bits_in(shape.matrix_format);
  require(!tilizing || !padding_would_zero_data(shape, padding), call,
          "padding of infinity or NaN would take a block's shared exponent and zero the data");

  require(shape.row_pitch >= shape.columns, call, "row_pitch is less than columns");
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

  // Both directions share their address arithmetic, so the input loses its const. It is only read.
  auto* input = reinterpret_cast<std::uint8_t*>(const_cast<std::byte*>(from.data()));
  auto* output = reinterpret_cast<std::uint8_t*>(to.data());
  return {shape, rule, convert, padding, tilizing ? input : output, tilizing ? output : input};
}

}
