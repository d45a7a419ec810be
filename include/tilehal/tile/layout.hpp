#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <cstdint>

// A tile is 32x32 datums, stored as four 16x16 faces: top left, top right, bottom left, bottom
// right. Each face is row-major, and so are the tiles of a matrix.
namespace tilehal::inline TILEHAL_ABI {

/// How many rows a face has.
inline constexpr std::uint32_t face_height = 16;
/// How many datums a row of a face has.
inline constexpr std::uint32_t face_width = 16;
/// How many datums a face has.
inline constexpr std::uint32_t face_datums = face_height * face_width;

/// How many rows a tile has.
inline constexpr std::uint32_t tile_height = 32;
/// How many datums a row of a tile has.
inline constexpr std::uint32_t tile_width = 32;
/// How many datums a tile has.
inline constexpr std::uint32_t tile_datums = tile_height * tile_width;
/// How many faces a tile has.
inline constexpr std::uint32_t faces_per_tile = tile_datums / face_datums;

/// How many tiles cover `count` rows, or as many columns.
constexpr std::size_t tiles_covering(std::size_t count) {
  return count / tile_width + (count % tile_width != 0 ? 1 : 0);
}

/// Where datum (row, column) of a strip 32 rows high lands, in datums from the first tile's start.
constexpr std::size_t tiled_index(std::size_t row, std::size_t column) {
  const std::size_t face = 2 * (row / face_height) + column % tile_width / face_width;
  return tile_datums * (column / tile_width) + face_datums * face +
         face_width * (row % face_height) + column % face_width;
}

/// Where datum (row, column) of a matrix lands, in datums from the first tile's start. The matrix
/// has any height, and is `columns` datums wide before padding.
constexpr std::size_t tiled_index(std::size_t row, std::size_t column, std::size_t columns) {
  return tile_datums * tiles_covering(columns) * (row / tile_height) +
         tiled_index(row % tile_height, column);
}

}
