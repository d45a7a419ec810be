#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// The size of a tile and the order of its datums. The choices and their names are those of
/// tt-metal's `Tile`. A face is always 16 datums wide, and as high as the tile, up to 16.
struct tile_shape {
  std::uint32_t height = tile_height; ///< 1, 2, 4, 8, 16 or 32
  std::uint32_t width = tile_width;   ///< 16 or 32
  bool transpose_within_face = false; ///< store each face column by column; needs 16 rows or more
  bool transpose_of_faces = false;    ///< store the bottom left face before the top right

  /// How many rows each face has.
  [[nodiscard]] constexpr std::uint32_t face_height() const { return height < 16 ? height : 16; }

  /// How many faces lie one above another.
  [[nodiscard]] constexpr std::uint32_t faces_down() const { return height > 16 ? 2 : 1; }

  /// How many faces lie side by side.
  [[nodiscard]] constexpr std::uint32_t faces_across() const { return width / face_width; }

  /// How many faces a tile has.
  [[nodiscard]] constexpr std::uint32_t faces() const { return faces_down() * faces_across(); }

  /// The number of 16-datum face rows in a tile.
  [[nodiscard]] constexpr std::uint32_t face_rows() const { return height * faces_across(); }

  /// The position, among the tile's stored faces, of the face that is `down` faces from the top and
  /// `across` faces from the left.
  [[nodiscard]] constexpr std::uint32_t face_index(std::uint32_t down, std::uint32_t across) const {
    return transpose_of_faces ? across * faces_down() + down : down * faces_across() + across;
  }

  /// Where datum (row, column) of a tile is stored, in datums from the tile's first.
  [[nodiscard]] constexpr std::uint32_t index(std::uint32_t row, std::uint32_t column) const {
    const std::uint32_t face = face_index(row / 16, column / face_width);
    const std::uint32_t within = transpose_within_face
                                     ? column % face_width * face_width + row % 16
                                     : row % 16 * face_width + column % face_width;
    return face * face_height() * face_width + within;
  }

  /// The bytes that come before the datums. A block format has one exponent for each face row.
  /// tt-metal fills these out with zeros to 16 bytes, the alignment of the device's L1 memory.
  [[nodiscard]] constexpr std::uint32_t exponent_bytes(data_format format) const {
    return is_block_float(format) ? (face_rows() + 15) / 16 * 16 : 0;
  }

  /// The bytes of one whole tile, with its exponents.
  [[nodiscard]] constexpr std::uint32_t bytes(data_format format) const {
    return exponent_bytes(format) + height * width / 8 * datum_bits(format);
  }

  /// What is wrong with this shape, or null if tt-metal has it.
  [[nodiscard]] constexpr const char* problem() const {
    if (height == 0 || height > tile_height || (height & (height - 1)) != 0)
      return "a tile's height must be 1, 2, 4, 8, 16 or 32";
    if (width != face_width && width != tile_width)
      return "a tile's width must be 16 or 32";
    if (transpose_within_face && height < 16)
      return "transpose_within_face needs a tile that is 16 or 32 rows high";
    return nullptr;
  }
};

}
