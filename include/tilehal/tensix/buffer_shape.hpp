#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// A circular buffer of a `kernel_test`, as tt-metal's host program would describe it.
struct buffer_shape {
  std::uint32_t pages = 1;
  data_format format = data_format::Float16_b;
  std::uint32_t page_bytes = tile_bytes(format);
  std::uint32_t face_rows = face_height; ///< the rows of each face, for `ckernel::cb_set_faces`
  std::uint32_t faces = faces_per_tile;  ///< the faces of each tile, for `ckernel::cb_set_faces`

  /// The buffer is a tensor's own memory, as with tt-metal's `set_globally_allocated_address`. All
  /// its data fits at once, and the first pass over it needs no wait and no reserve.
  bool sharded = false;
};

}
