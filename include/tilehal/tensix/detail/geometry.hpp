#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/port.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

// The sizes and numbers that the engine's set-up and its steps must agree on.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// Unpacker 0's output address for row 0.
inline constexpr std::uint32_t first_row_datum = 4 * face_width;

/// The rows that one MOVA2D or ELWADD moves.
inline constexpr std::uint32_t math_rows = 8;

/// The matrix unit's address modes: what it does to its counters after an instruction. Mode 0 does
/// nothing.
inline constexpr std::uint8_t math_next_rows = 1;   ///< in a tilize or a copy
inline constexpr std::uint8_t math_next_tile = 2;   ///< in a tilize or a copy
inline constexpr std::uint8_t math_next_phase = 1;  ///< in a reduction
inline constexpr std::uint8_t math_first_phase = 2; ///< in a reduction

/// Exchanges faces 1 and 2.
TILEHAL_INLINE constexpr std::uint32_t swapped_face(std::uint32_t face) {
  return face % 2 * 2 + face / 2;
}

/// How unpacker 0 walks its input.
struct geometry {
  std::uint32_t row_pitch;   ///< bytes between input rows in tilize mode; 0 turns that mode off
  std::uint32_t datums;      ///< of one UNPACR
  std::uint32_t input_step;  ///< datums for a step of the input's Y or Z counter
  std::uint32_t output_step; ///< datums for a step of the output's Z counter
  bool transposes = false;   ///< each face is transposed on its way to SrcA
};

/// For input that is already tiles: a face at a time.
inline constexpr geometry face_geometry{0, face_datums, face_datums, face_datums};

/// For tilize mode, in which one UNPACR takes `columns` datums from each of 32 rows.
constexpr geometry column_geometry(std::uint32_t row_pitch, std::uint32_t columns) {
  return {row_pitch, tile_height * columns, columns, tile_height * columns};
}

/// The bytes that a datum counts for in a stride. The hardware derives them from the format's code.
TILEHAL_INLINE constexpr std::uint32_t stride_bytes(data_format format) {
  const std::uint32_t size_class = hardware_code(format) % 4;
  return size_class < 2 ? 4 >> size_class : 1;
}

// These count lines of L1. They are forced inline so that an engine with one path gets constants.

/// The shared exponents that start a tile: a line for each face, or none.
TILEHAL_INLINE constexpr std::uint32_t exponent_lines(data_format format) {
  return format == data_format::Bfp8_b || format == data_format::Bfp4_b ? faces_per_tile : 0;
}

/// The datums of one face.
TILEHAL_INLINE constexpr std::uint32_t face_lines(data_format format) {
  return face_datums / 8 * datum_bits(format) / line_bytes;
}

TILEHAL_INLINE constexpr std::uint32_t tile_lines(data_format format) {
  return exponent_lines(format) + faces_per_tile * face_lines(format);
}

}
