#pragma once

#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/dst.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI {

namespace detail {

/// The arguments of `pack_untilize_dst`, in tiles.
struct untilize_shape {
  std::uint32_t across;      ///< of Dst
  std::uint32_t full_across; ///< of an output row
  std::uint32_t down;
  std::uint32_t part; ///< which run of `across` tiles of the output row
  std::uint32_t face_rows;
  std::uint32_t faces;
  std::uint32_t first_tile;
};

inline namespace TILEHAL_CKERNEL_BINDING {

inline void begin_untilize(std::uint32_t ocb, std::uint32_t face_rows, std::uint32_t faces) {
  dst("pack_untilize_dst_init");
  kernel_state& kernel = state();
  const circular_buffer& output = kernel.buffer("pack_untilize_dst_init: ocb", ocb);
  tilehal::require_in_range("pack_untilize_dst_init: face_r_dim", face_rows, 1,
                            tilehal::face_height);
  tilehal::require_in_range("pack_untilize_dst_init: num_faces", faces, 1, tilehal::faces_per_tile);
  tilehal::require(!tilehal::is_block_float(output.format), "pack_untilize_dst_init: ocb",
                   "a format with shared exponents exists only as tiles");
  kernel.untilize_ready = true;
}

inline void untilize(std::uint32_t ocb, const untilize_shape& shape) {
  const dst_layout layout = acquired_layout("pack_untilize_dst");
  const std::uint32_t tiles = layout.tiles;
  kernel_state& kernel = state();
  const circular_buffer& output = kernel.buffer("pack_untilize_dst: ocb", ocb);
  tilehal::require(kernel.untilize_ready, "pack_untilize_dst", "its init is not in force");
  require_format("pack_untilize_dst: ocb", output.format, kernel.formats.output);
  tilehal::require(!tilehal::is_block_float(output.format), "pack_untilize_dst: ocb",
                   "a format with shared exponents exists only as tiles");
  tilehal::require_in_range("pack_untilize_dst: face_r_dim", shape.face_rows, 1,
                            tilehal::face_height);
  tilehal::require_in_range("pack_untilize_dst: num_faces", shape.faces, 1,
                            tilehal::faces_per_tile);
  tilehal::require(shape.faces != 3, "pack_untilize_dst: num_faces",
                   "three faces make no whole rows; use 1, 2 or 4");
  tilehal::require_in_range("pack_untilize_dst: block_ct_dim (tiles that Dst holds)", shape.across,
                            1, tiles);
  tilehal::require_in_range("pack_untilize_dst: block_rt_dim", shape.down, 1, tiles / shape.across);
  tilehal::require_in_range("pack_untilize_dst: tile_dst_offset", shape.first_tile, 0,
                            tiles - shape.down * shape.across);
  tilehal::require_in_range("pack_untilize_dst: block_c_index", shape.part, 0,
                            shape.full_across / shape.across - 1);
  for (std::uint32_t tile = 0; tile < shape.down * shape.across; ++tile)
    kernel.dst.require_readable("pack_untilize_dst", layout, shape.first_tile + tile);

  const std::uint32_t faces_across = shape.faces == 1 ? 1 : 2;
  const std::uint32_t tile_rows = shape.face_rows * (shape.faces / faces_across);
  const std::uint32_t tile_row_bytes =
      faces_across * tilehal::face_width * tilehal::datum_bytes(output.format);
  const std::uint32_t rows = shape.down * tile_rows;
  tilehal::require_in_range("pack_untilize_dst: full_ct_dim (tiles that ocb holds)",
                            shape.full_across, 1, output.size / (rows * tile_row_bytes));
  const std::uint32_t pitch = shape.full_across * tile_row_bytes;
  const std::uint32_t start = output.output_at("pack_untilize_dst: ocb", 0, rows * pitch) +
                              shape.part * shape.across * tile_row_bytes;
  for (std::uint32_t row = 0; row < rows; ++row) {
    const std::uint32_t in_tile = row % tile_rows;
    dst("pack_untilize_dst")
        .pack_row({shape.first_tile + row / tile_rows * shape.across, shape.across, faces_across,
                   in_tile / shape.face_rows * tilehal::face_height + in_tile % shape.face_rows,
                   start + row * pitch});
  }
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Prepares for `pack_untilize_dst`, after the init of the math. The shape that counts is the one
/// that each pack gives.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dst_init_short(std::uint32_t ocb, std::uint32_t face_r_dim = 16,
                                  std::uint32_t num_faces = 4) {
  detail::begin_untilize(ocb, face_r_dim, num_faces);
}

/// Writes `block_rt_dim` x `block_ct_dim` tiles of Dst to the back of `ocb` as plain rows:
/// `face_r_dim` rows of each face. An output row is `full_ct_dim` tiles wide, and `block_c_index`
/// says which run of `block_ct_dim` tiles this call fills.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dst(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                       std::uint32_t block_c_index = 0, std::uint32_t face_r_dim = 16,
                       std::uint32_t num_faces = 4, std::uint32_t tile_dst_offset = 0) {
  static_assert(block_ct_dim > 0 && full_ct_dim >= block_ct_dim,
                "pack_untilize_dst: block_ct_dim must be from 1 to full_ct_dim");
  detail::untilize(ocb, {block_ct_dim, full_ct_dim, block_rt_dim, block_c_index, face_r_dim,
                         num_faces, tile_dst_offset});
}

/// The vendor's later name for `pack_untilize_dst_init_short`.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t face_r_dim = 16,
                             std::uint32_t num_faces = 4) {
  detail::begin_untilize(ocb, face_r_dim, num_faces);
}

/// The vendor's later name for `pack_untilize_dst`.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                        std::uint32_t block_c_index = 0, std::uint32_t face_r_dim = 16,
                        std::uint32_t num_faces = 4, std::uint32_t tile_dst_offset = 0) {
  pack_untilize_dst<block_ct_dim, full_ct_dim>(ocb, block_rt_dim, block_c_index, face_r_dim,
                                               num_faces, tile_dst_offset);
}

/// Ends untilizing.
inline void pack_untilize_uninit(std::uint32_t ocb) {
  detail::dst("pack_untilize_uninit");
  tilehal::require_in_range("pack_untilize_uninit: ocb", ocb, 0, buffer_count - 1);
  detail::state().untilize_ready = false;
}

}
}
