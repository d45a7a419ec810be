#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

// Copies all or part of one face between the matrix and a staging buffer. This code uses only
// 16-byte vectors, which every x86-64 and AArch64 processor has.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Rows of bytes that are `pitch` apart.
struct byte_rows {
  std::uint8_t* first;
  std::size_t pitch;
};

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

/// Alternates elements of `Size` bytes from `a` and `b`, starting `First` bytes into each.
template <int Size, int First, int... Index>
TILEHAL_KERNEL_STEP lane interleave_lanes(lane a, lane b, std::integer_sequence<int, Index...>) {
  return __builtin_shufflevector(
      a, b, (Index / Size % 2 * 16 + First + Index / (2 * Size) * Size + Index % Size)...);
}

/// Transposes a whole face of `Size`-byte datums, in squares that are one lane wide. Interleaving
/// a square's upper rows with its lower rows, log2(side) times over, transposes it.
template <int Size> void transpose_whole_face(byte_rows from, byte_rows to) {
  constexpr std::size_t side = sizeof(lane) / Size;
  constexpr std::make_integer_sequence<int, sizeof(lane)> indices;
  for (std::size_t top = 0; top < face_height; top += side)
    for (std::size_t left = 0; left < face_width; left += side) {
      lane rows[side];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < side; ++i)
        std::memcpy(&rows[i], from.first + (top + i) * from.pitch + left * Size, sizeof(lane));
#pragma GCC unroll 3
      for (std::size_t done = 1; done < side; done *= 2) {
        lane mixed[side];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < side / 2; ++i) {
          mixed[2 * i] = interleave_lanes<Size, 0>(rows[i], rows[side / 2 + i], indices);
          mixed[2 * i + 1] = interleave_lanes<Size, 8>(rows[i], rows[side / 2 + i], indices);
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < side; ++i)
          rows[i] = mixed[i];
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < side; ++i)
        std::memcpy(to.first + (left + i) * to.pitch + top * Size, &rows[i], sizeof(lane));
    }
}

/// Transposes `rows` by `columns` datums of `size` bytes, which are at most one face.
inline void transpose_face(byte_rows from, byte_rows to, std::size_t rows, std::size_t columns,
                           std::size_t size) {
  const auto transpose = size == 4   ? transpose_whole_face<4>
                         : size == 2 ? transpose_whole_face<2>
                                     : transpose_whole_face<1>;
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
