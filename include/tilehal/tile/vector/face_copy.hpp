#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/job.hpp>
#include <tilehal/tile/plain.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

// Copies all or part of one face between the matrix and a staging buffer. This code uses only
// 16-byte vectors, which every x86-64 and AArch64 processor has.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Copies rows of `Piece` to twice `Piece` bytes, each as two pieces that may overlap.
template <std::size_t Piece>
void copy_rows_as_two_pieces(byte_rows from, byte_rows to, std::size_t rows, std::size_t size) {
  for (std::size_t row = 0; row < rows; ++row) {
    const std::uint8_t* source = from.first + row * from.pitch;
    std::uint8_t* target = to.first + row * to.pitch;
    std::memcpy(target, source, Piece);
    std::memcpy(target + size - Piece, source + size - Piece, Piece);
  }
}

/// Copies rows of 1 to 64 bytes. A call of `memcpy` for each would take several times as long.
inline void copy_rows(byte_rows from, byte_rows to, std::size_t rows, std::size_t size) {
  (size > 32   ? copy_rows_as_two_pieces<32>
   : size > 16 ? copy_rows_as_two_pieces<16>
   : size > 8  ? copy_rows_as_two_pieces<8>
   : size > 4  ? copy_rows_as_two_pieces<4>
   : size > 2  ? copy_rows_as_two_pieces<2>
               : copy_rows_as_two_pieces<1>)(from, to, rows, size);
}

/// Fills `rows` consecutive face rows of the matrix's format with the padding.
inline void fill_with_padding(const tile_job& job, std::uint8_t* to, std::size_t rows) {
  const std::size_t row_size = face_width * job.matrix_datum;
  for (std::size_t at = 0; at < row_size; at += job.matrix_datum)
    store_datum(to + at, job.matrix_datum, job.padding);
  copy_rows({to, 0}, {to + row_size, row_size}, rows - 1, row_size);
}

/// Clears the exponents of consecutive small tiles, which have room for more than they use.
inline void clear_exponents(const tile_job& job, std::uint8_t* tiles, std::size_t count) {
  if (job.exponents_size > job.shape.tile.face_rows())
    for (const std::size_t size = job.tile_size; count != 0; --count, tiles += size)
      std::memset(tiles, 0, 16);
}

/// Transposes `rows` by `columns` datums of `size` bytes, which are at most one face.
inline void transpose_face(face_transposer transpose, byte_rows from, byte_rows to,
                           std::size_t rows, std::size_t columns, std::size_t size) {
  if (rows == face_height && columns == face_width) {
    transpose(from, to);
    return;
  }
  constexpr std::size_t pitch = face_width * sizeof(float);
  std::uint8_t before[face_height * pitch] = {};
  std::uint8_t after[face_height * pitch];
  copy_rows(from, {before, pitch}, rows, columns * size);
  transpose({before, pitch}, {after, pitch});
  copy_rows({after, pitch}, to, columns, rows * size);
}

}
