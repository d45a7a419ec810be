#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>

// Builds the patterns of strides by which a kernel steps through a matrix and its tiles.
namespace tilehal::inline TILEHAL_ABI::detail {

/// A call for a kernel that only moves datums, whose pointers are still to be set.
inline kernel_call copy_call(const strides& from, const strides& to, std::size_t quads,
                             std::size_t runs) {
  return {.from_strides = from, .to_strides = to, .quads = quads, .runs = runs};
}

/// A call between the matrix's format and the tile's, whose pointers are still to be set.
template <direction Way>
kernel_call call_between(const tile_job& job, const strides& matrix, const strides& datums,
                         const strides& exponents, std::size_t quads) {
  constexpr bool tilizing = Way == direction::to_tiles;
  return {.from_strides = tilizing ? matrix : datums,
          .to_strides = tilizing ? datums : matrix,
          .exponent_strides = job.exponents_size != 0 ? exponents : strides{},
          .quads = quads,
          .coding = {.float32 = job.matrix_datum == 4,
                     .nibbles = job.tile_format == data_format::Bfp4_b,
                     .tt_metal = job.rule == number_rule::tt_metal,
                     .round_twice = job.rule == number_rule::twice}};
}

/// Points a call at the matrix, and at face row `index` of a tile.
template <direction Way>
void aim(kernel_call& call, const tile_job& job, std::uint8_t* matrix, std::uint8_t* tile,
         std::size_t index = 0) {
  std::uint8_t* datums = tile + job.exponents_size + index * job.face_row_size;
  call.from = Way == direction::to_tiles ? matrix : datums;
  call.to = Way == direction::to_tiles ? datums : matrix;
  call.exponents = tile + index;
}

/// Each run is one face, and the faces come in the order in which tiles store them. The
/// matrix's rows are `pitch` bytes apart.
template <direction Way> kernel_call face_by_face_call(const tile_job& job, std::size_t pitch) {
  const tile_shape& tile = job.shape.tile;
  strides matrix = strides::even(pitch, 0);
  strides datums = strides::even(job.face_row_size, 0);
  strides exponents = strides::even(1, 0);
  const std::size_t tile_row_size = tile.width * job.matrix_datum;
  std::size_t tiles = 0;
  for (; tiles * tile.faces() < 4; ++tiles)
    for (std::uint32_t down = 0; down < tile.faces_down(); ++down)
      for (std::uint32_t across = 0; across < tile.faces_across(); ++across) {
        const std::size_t face = tile.face_index(down, across);
        const std::size_t run = tiles * tile.faces() + face;
        const std::size_t first_row = face * tile.face_height();
        matrix.run_starts[run] =
            tiles * tile_row_size + (down * pitch + across * job.matrix_datum) * 16;
        datums.run_starts[run] = tiles * job.tile_size + first_row * job.face_row_size;
        exponents.run_starts[run] = tiles * job.tile_size + first_row;
      }
  matrix.next_runs = tiles * tile_row_size;
  datums.next_runs = exponents.next_runs = tiles * job.tile_size;
  return call_between<Way>(job, matrix, datums, exponents, tile.face_height() / 4);
}

/// One run of all of a tile's face rows. Outside the tile, they follow one another in a buffer.
template <direction Way> kernel_call whole_tile_call(const tile_job& job) {
  kernel_call call = call_between<Way>(job, strides::even(face_width * job.matrix_datum, 0),
                                       strides::even(job.face_row_size, 0), strides::even(1, 0),
                                       job.shape.tile.face_rows() / 4);
  call.runs = 1;
  return call;
}

/// Makes successive runs start at faces that lie side by side in the matrix. `pattern` is for the
/// tiles, where a face row takes `row_size` bytes.
inline void start_runs_at_faces(strides& pattern, const tile_job& job, std::size_t row_size) {
  const tile_shape& tile = job.shape.tile;
  const bool wide = tile.faces_across() == 2;
  const std::size_t second =
      wide ? row_size * tile.face_index(0, 1) * tile.face_height() : job.tile_size;
  const std::size_t third = wide ? job.tile_size : 2 * job.tile_size;
  pattern.run_starts[1] = second;
  pattern.run_starts[2] = third;
  pattern.run_starts[3] = third + second;
  pattern.next_runs = 2 * third;
}

/// Each run is one of four whole faces that lie side by side. Outside the tiles, they follow one
/// another in a buffer.
template <direction Way> kernel_call four_faces_call(const tile_job& job) {
  strides datums = strides::even(job.face_row_size, 0);
  strides exponents = strides::even(1, 0);
  start_runs_at_faces(datums, job, job.face_row_size);
  start_runs_at_faces(exponents, job, 1);
  const strides buffer =
      strides::even(face_width * job.matrix_datum, face_datums * job.matrix_datum);
  kernel_call call = call_between<Way>(job, buffer, datums, exponents, face_height / 4);
  call.runs = 4;
  return call;
}

/// For tiles of up to 4 rows. Each run goes down one column of faces, through many rows of tiles.
template <direction Way> kernel_call column_by_column_call(const tile_job& job, std::size_t quads) {
  const tile_shape& tile = job.shape.tile;
  const auto in_tiles = [&](std::size_t row_size) {
    strides pattern = strides::even(job.tile_columns * job.tile_size / tile.height, 0);
    if (tile.height >= 2)
      pattern.second = row_size;
    if (tile.height == 4)
      pattern.third = 2 * row_size;
    start_runs_at_faces(pattern, job, row_size);
    return pattern;
  };
  return call_between<Way>(job, strides::even(job.pitch, face_width * job.matrix_datum),
                           in_tiles(job.face_row_size), in_tiles(1), quads);
}

/// Each run is one row of the matrix, whose quads cover two wide tiles or four narrow ones.
template <direction Way> kernel_call row_by_row_call(const tile_job& job) {
  const tile_shape& tile = job.shape.tile;
  const auto in_tiles = [&](std::size_t row_size) {
    strides pattern = strides::even(job.tile_size, row_size);
    if (tile.faces_across() == 2) {
      pattern.second = row_size * tile.face_index(0, 1) * tile.face_height();
      pattern.third = job.tile_size;
      pattern.next_quad = 2 * job.tile_size;
    }
    return pattern;
  };
  return call_between<Way>(job, strides::even(face_width * job.matrix_datum, job.pitch),
                           in_tiles(job.face_row_size), in_tiles(1), 0);
}

}
