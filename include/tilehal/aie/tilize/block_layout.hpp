#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Which way a loopback moves a block. Both ways use the same descriptors, on opposite channels.
enum class rearranging : bool { tilize, untilize };

/// One block of datums in a tile's memory, as 32 rows and as tiles. Addresses are in bytes.
struct block_layout {
  std::uint32_t tiles_wide;
  std::uint32_t datum_bytes;
  std::uint32_t rows;      ///< the address of row 0
  std::uint32_t row_pitch; ///< the bytes from one row to the next
  std::uint32_t tiles;     ///< the address of the first tile

  /// The size of one row of a face, and of a whole face, in 32-bit words.
  [[nodiscard]] constexpr std::uint32_t face_row_words() const {
    return face_width * datum_bytes / 4;
  }
  [[nodiscard]] constexpr std::uint32_t face_words() const {
    return face_height * face_row_words();
  }
};

}
