#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/block_float.hpp>
#include <tilehal/tile/numbers.hpp>
#include <tilehal/tile/tiling.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

// Tilize and untilize one face row at a time. This code defines the right answer: it serves every
// conversion and edge that has no vector path, and the vector paths are tested against it.
namespace tilehal::inline TILEHAL_ABI::detail {

static_assert(std::endian::native == std::endian::little, "tiles are little-endian");

inline constexpr std::size_t face_rows_per_tile = tile_datums / face_width;

/// One checked call: what to convert, and how.
struct tile_job {
  const tiling& shape;
  datum_conversion convert;
  const std::uint8_t* from;
  std::uint8_t* to;
  std::size_t matrix_datum = datum_bytes(shape.matrix_format);
  std::size_t tile_datum = datum_bytes(shape.tile_format);
  std::size_t tile_size = tile_bytes(shape.tile_format);
  std::size_t pitch = shape.row_pitch * matrix_datum;

  [[nodiscard]] std::size_t matrix_offset(std::size_t row, std::size_t column) const {
    return row * pitch + column * matrix_datum;
  }

  [[nodiscard]] std::size_t tile_offset(std::size_t tile_row, std::size_t tile_column) const {
    return (tile_row * shape.tile_columns() + tile_column) * tile_size;
  }
};

/// The datums of the matrix that fall in one face row.
struct face_row_span {
  std::size_t offset = 0;
  std::size_t count = 0;
};

/// The `index`th face row of a tile, counted through its four faces.
inline face_row_span locate_face_row(const tile_job& job, std::size_t tile_row,
                                     std::size_t tile_column, std::size_t index) {
  const std::size_t face = index / face_height;
  const std::size_t row = tile_row * tile_height + face / 2 * face_height + index % face_height;
  const std::size_t column = tile_column * tile_width + face % 2 * face_width;
  if (row >= job.shape.rows || column >= job.shape.columns)
    return {};
  const std::size_t left = job.shape.columns - column;
  return {job.matrix_offset(row, column), left < face_width ? left : face_width};
}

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

inline void store_block(std::uint8_t* tile, data_format format, std::size_t index,
                        const float_block& block) {
  tile[index] = block.exponent;
  std::uint8_t* datums = tile + face_rows_per_tile;
  if (format == data_format::Bfp8_b) {
    std::memcpy(datums + index * face_width, block.datums, face_width);
    return;
  }
  for (std::size_t i = 0; i < face_width; i += 2)
    datums[(index * face_width + i) / 2] =
        static_cast<std::uint8_t>(to_bfp4_b(block.datums[i]) | to_bfp4_b(block.datums[i + 1]) << 4);
}

/// Datum `index` of a tile; that of a block format as a Float16_b.
inline std::uint32_t load_tile_datum(const tile_job& job, const std::uint8_t* tile,
                                     std::size_t index) {
  const std::uint8_t* datums = tile + face_rows_per_tile;
  switch (job.shape.tile_format) {
    case data_format::Bfp8_b: return decode_datum(datums[index], tile[index / face_width]);
    case data_format::Bfp4_b:
      return decode_datum(static_cast<std::uint8_t>(datums[index / 2] >> 4 * (index % 2) << 4),
                          tile[index / face_width]);
    default: return load_datum(tile + index * job.tile_datum, job.tile_datum);
  }
}

inline void plain_tilize(const tile_job& job, std::size_t tile_row, std::size_t tile_column) {
  std::uint8_t* tile = job.to + job.tile_offset(tile_row, tile_column);
  for (std::size_t index = 0; index < face_rows_per_tile; ++index) {
    const face_row_span span = locate_face_row(job, tile_row, tile_column, index);
    const std::uint8_t* from = job.from + span.offset;
    const auto datum = [&](std::size_t i) {
      return job.convert(i < span.count ? load_datum(from + i * job.matrix_datum, job.matrix_datum)
                                        : job.shape.padding);
    };
    if (is_block_float(job.shape.tile_format)) {
      std::uint16_t row[face_width];
      for (std::size_t i = 0; i < face_width; ++i)
        row[i] = static_cast<std::uint16_t>(datum(i));
      store_block(tile, job.shape.tile_format, index, encode_block(row));
      continue;
    }
    std::uint8_t* to = tile + index * face_width * job.tile_datum;
    const std::size_t copied = job.convert == unchanged ? span.count : 0;
    std::memcpy(to, from, copied * job.tile_datum);
    for (std::size_t i = copied; i < face_width; ++i)
      store_datum(to + i * job.tile_datum, job.tile_datum, datum(i));
  }
}

inline void plain_untilize(const tile_job& job, std::size_t tile_row, std::size_t tile_column) {
  const std::uint8_t* tile = job.from + job.tile_offset(tile_row, tile_column);
  for (std::size_t index = 0; index < face_rows_per_tile; ++index) {
    const face_row_span span = locate_face_row(job, tile_row, tile_column, index);
    std::uint8_t* to = job.to + span.offset;
    if (job.convert == unchanged)
      std::memcpy(to, tile + index * face_width * job.tile_datum, span.count * job.tile_datum);
    else
      for (std::size_t i = 0; i < span.count; ++i)
        store_datum(to + i * job.matrix_datum, job.matrix_datum,
                    job.convert(load_tile_datum(job, tile, index * face_width + i)));
  }
}

}
