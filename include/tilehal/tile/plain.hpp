#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/block_float.hpp>
#include <tilehal/tile/job.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

// Tilize and untilize of one tile, a datum at a time. This code defines the right answer. The
// vector paths are tested against it, and it runs on processors that have none of them.
namespace tilehal::inline TILEHAL_ABI::detail {

template <class T> std::uint32_t load_as(const std::uint8_t* from) {
  T datum;
  std::memcpy(&datum, from, sizeof datum);
  return datum;
}

inline std::uint32_t load_datum(const std::uint8_t* from, std::size_t bytes) {
  return bytes == 4   ? load_as<std::uint32_t>(from)
         : bytes == 2 ? load_as<std::uint16_t>(from)
                      : *from;
}

inline void store_datum(std::uint8_t* to, std::size_t bytes, std::uint32_t datum) {
  if (bytes == 4)
    std::memcpy(to, &datum, 4);
  else if (bytes == 2)
    std::memcpy(to, &datum, 2);
  else
    std::memcpy(to, &datum, 1);
}

/// The 16 datums that a tile stores side by side. In a transposed face they are a matrix column.
using face_row = std::uint32_t[face_width];

/// Calls `visit(index, offset, step, count)` for each face row of a tile. The first `count` of its
/// datums lie in the matrix, `step` bytes apart, from `offset` bytes past the tile's corner.
void for_each_face_row(const tile_job& job, const region& tile, auto visit) {
  const tile_shape& shape = job.shape.tile;
  const bool transposed = shape.transpose_within_face;
  for (std::uint32_t row = 0; row < shape.height; row += transposed ? face_height : 1)
    for (std::uint32_t column = 0; column < shape.width; column += transposed ? 1 : face_width) {
      const bool inside = row < tile.rows && column < tile.columns;
      const std::size_t left = transposed ? tile.rows - row : tile.columns - column;
      visit(shape.index(row, column) / face_width, row * job.pitch + column * job.matrix_datum,
            transposed ? job.pitch : job.matrix_datum, inside ? smaller(left, face_width) : 0);
    }
}

inline float_block encode_face_row(const tile_job& job, const face_row& datums) {
  if (job.rule == number_rule::tt_metal)
    return encode_block_as_tt_metal(datums, job.tile_format);
  std::uint16_t halves[face_width];
  for (std::size_t i = 0; i < face_width; ++i)
    halves[i] = static_cast<std::uint16_t>(datums[i]);
  return encode_block(halves);
}

inline void store_face_row(const tile_job& job, std::uint8_t* tile, std::size_t index,
                           const face_row& datums) {
  std::uint8_t* to = tile + job.exponents_size + index * job.face_row_size;
  if (job.exponents_size == 0) {
    const std::size_t size = job.face_row_size / face_width;
    for (std::size_t i = 0; i < face_width; ++i)
      store_datum(to + i * size, size, datums[i]);
    return;
  }
  const float_block block = encode_face_row(job, datums);
  tile[index] = block.exponent;
  if (job.tile_format == data_format::Bfp8_b)
    std::memcpy(to, block.datums, face_width);
  else
    for (std::size_t i = 0; i < face_width / 2; ++i)
      to[i] = static_cast<std::uint8_t>(to_bfp4_b(block.datums[2 * i]) |
                                        to_bfp4_b(block.datums[2 * i + 1]) << 4);
}

/// Datum `i` of a tile's face row `index`. A block format's datum is returned as a Float16_b.
inline std::uint32_t load_from_face_row(const tile_job& job, const std::uint8_t* tile,
                                        std::size_t index, std::size_t i) {
  const std::uint8_t* from = tile + job.exponents_size + index * job.face_row_size;
  const std::size_t size = job.face_row_size / face_width;
  if (job.exponents_size == 0)
    return load_datum(from + i * size, size);
  const auto datum = job.tile_format == data_format::Bfp8_b
                         ? from[i]
                         : static_cast<std::uint8_t>(from[i / 2] >> 4 * (i % 2) << 4);
  return job.rule == number_rule::tt_metal ? decode_datum_as_tt_metal(datum, tile[index])
                                           : decode_datum(datum, tile[index]);
}

inline void plain_tilize(const tile_job& job, const region& tile) {
  const bool only_moves = job.only_moves();
  std::memset(tile.tiles, 0, job.exponents_size);
  for_each_face_row(
      job, tile, [&](std::size_t index, std::size_t offset, std::size_t step, std::size_t count) {
        if (only_moves && count == face_width && step == job.matrix_datum) {
          std::memcpy(tile.tiles + index * job.face_row_size, tile.matrix + offset,
                      job.face_row_size);
          return;
        }
        face_row datums;
        for (std::size_t i = 0; i < face_width; ++i)
          datums[i] =
              job.convert(i < count ? load_datum(tile.matrix + offset + i * step, job.matrix_datum)
                                    : job.padding);
        store_face_row(job, tile.tiles, index, datums);
      });
}

inline void plain_untilize(const tile_job& job, const region& tile) {
  const bool only_moves = job.only_moves();
  for_each_face_row(
      job, tile, [&](std::size_t index, std::size_t offset, std::size_t step, std::size_t count) {
        if (only_moves && count == face_width && step == job.matrix_datum) {
          std::memcpy(tile.matrix + offset, tile.tiles + index * job.face_row_size,
                      job.face_row_size);
          return;
        }
        for (std::size_t i = 0; i < count; ++i)
          store_datum(tile.matrix + offset + i * step, job.matrix_datum,
                      job.convert(load_from_face_row(job, tile.tiles, index, i)));
      });
}

}
