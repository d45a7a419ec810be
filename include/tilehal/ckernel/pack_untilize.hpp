#pragma once

#include <tilehal/ckernel/call_site.hpp>
#include <tilehal/ckernel/detail/binding.hpp>
#include <tilehal/ckernel/detail/errors.hpp>
#include <tilehal/ckernel/dst.hpp>
#include <tilehal/ckernel/formats.hpp>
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
  std::uint32_t datums; ///< what a row takes from each tile
};

/// The vendor's steps for a pack of `rounds` rows of tiles, from tile `first` of Dst on.
inline void pack_rows_steps(watcher& w, std::uint32_t ocb, const row_shape& shape,
                            std::uint32_t rounds, std::uint64_t first) {
  w.setup.pack_rows(ocb, shape, rounds);
  // A pool may keep its init's width for a last, narrower row.
  w.dst.pack(first, std::uint64_t{rounds} * shape.tiles, rounds == 1 && shape.face_rows == 1);
}

inline namespace TILEHAL_CKERNEL_BINDING {

inline void begin_untilize(std::uint32_t ocb, std::uint32_t face_rows, std::uint32_t faces) {
  dst("pack_untilize_dst_init");
  kernel_state& kernel = state();
  const circular_buffer& output = kernel.buffer("pack_untilize_dst_init: ocb", ocb);
  tilehal::require_in_range("pack_untilize_dst_init: face_r_dim", face_rows, 1,
                            tilehal::face_height);
  tilehal::require_in_range("pack_untilize_dst_init: num_faces", faces, 1, tilehal::faces_per_tile);
  require_rows("pack_untilize_dst_init: ocb", output);
  change_output("pack_untilize_dst_init: ocb", ocb);
  kernel.modes.packs_rows = true;
}

inline void untilize(std::uint32_t ocb, const untilize_shape& shape) {
  const dst_layout layout = acquired_layout("pack_untilize_dst");
  const std::uint32_t tiles = layout.tiles;
  kernel_state& kernel = state();
  const circular_buffer& output = kernel.buffer("pack_untilize_dst: ocb", ocb);
  tilehal::require(kernel.modes.packs_rows, "pack_untilize_dst", "its init is not in force");
  require_output("pack_untilize_dst: ocb", output);
  require_rows("pack_untilize_dst: ocb", output);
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
  for (std::uint32_t tile = 0; tile < shape.down * shape.across; ++tile)
    kernel.dst.require_readable("pack_untilize_dst", layout, shape.first_tile + tile);

  const std::uint32_t datums =
      shape.faces == 1 && shape.datums > tilehal::face_width ? tilehal::face_width : shape.datums;
  const std::uint32_t tile_rows = shape.face_rows * (shape.faces == 4 ? 2 : 1);
  const std::uint32_t tile_row_bytes = datums * tilehal::datum_bytes(output.format);
  require_aligned("pack_untilize_dst: row_num_datums, in bytes", tile_row_bytes,
                  engine().memory().alignment);
  const std::uint32_t rows = shape.down * tile_rows;
  tilehal::require_in_range("pack_untilize_dst: full_ct_dim (tiles that ocb holds)",
                            shape.full_across, 1, output.size / (rows * tile_row_bytes));
  const std::uint32_t pitch = shape.full_across * tile_row_bytes;
  const std::uint32_t run = shape.across * tile_row_bytes;
  const std::uint32_t extent = (rows - 1) * pitch + run;
  tilehal::require_in_range("pack_untilize_dst: block_c_index (up to the end of ocb)", shape.part,
                            0, (output.size - extent) / run);
  watch_write(output, std::uint64_t{shape.part} * run, shape.part * run + extent);
  const std::uint32_t start = output.output_at("pack_untilize_dst: ocb", shape.part * run, extent);
  for (std::uint32_t down = 0; down < shape.down; ++down)
    dst("pack_untilize_dst")
        .pack_rows({shape.first_tile + down * shape.across, shape.across, datums, shape.face_rows,
                    tile_rows, start + down * tile_rows * pitch, pitch});
}

}
}

inline namespace TILEHAL_CKERNEL_BINDING {

/// Prepares for `pack_untilize_dst`, after the init of the math, and switches the packer to the
/// format of `ocb`. On a card, each pack must have the shape given here.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width>
void pack_untilize_dst_init_short(std::uint32_t ocb, std::uint32_t face_r_dim = 16,
                                  std::uint32_t num_faces = 4, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dst_init_short", where};
  if (auto* w = call.listener()) {
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows({block_ct_dim, full_ct_dim,
                        narrow_row ? row_num_datums : tilehal::tile_width, face_r_dim, num_faces});
  }
  detail::begin_untilize(ocb, face_r_dim, num_faces);
}

/// Writes `block_rt_dim` x `block_ct_dim` tiles of Dst to the back of `ocb` as plain rows:
/// `face_r_dim` rows of each face. An output row is `full_ct_dim` tiles wide. The call starts
/// `block_c_index` runs of `block_ct_dim` tiles into the output, which may be in a later row. With
/// `narrow_row`, a tile gives only the first `row_num_datums` datums of each row.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim,
          bool diagonal = false, bool narrow_row = false,
          std::uint32_t row_num_datums = tilehal::tile_width>
void pack_untilize_dst(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                       std::uint32_t block_c_index = 0, std::uint32_t face_r_dim = 16,
                       std::uint32_t num_faces = 4, std::uint32_t tile_dst_offset = 0,
                       call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dst", where};
  if (auto* w = call.listener())
    detail::pack_rows_steps(*w, ocb,
                            {block_ct_dim, full_ct_dim,
                             narrow_row ? row_num_datums : tilehal::tile_width, face_r_dim,
                             num_faces},
                            block_rt_dim, tile_dst_offset);
  static_assert(block_ct_dim > 0 && full_ct_dim >= block_ct_dim,
                "pack_untilize_dst: block_ct_dim must be from 1 to full_ct_dim");
  static_assert(!diagonal, "pack_untilize_dst: diagonal is outside the scope of tilehal");
  constexpr std::uint32_t datums = narrow_row ? row_num_datums : tilehal::tile_width;
  static_assert(datums != 0 && datums % 8 == 0 && datums <= tilehal::tile_width,
                "pack_untilize_dst: row_num_datums must be 8, 16, 24 or 32");
  detail::untilize(ocb, {block_ct_dim, full_ct_dim, block_rt_dim, block_c_index, face_r_dim,
                         num_faces, tile_dst_offset, datums});
}

/// Prepares for `pack_untilize_dest`, and switches the packer to the format of `ocb`. This is the
/// name that tt-metal gave `pack_untilize_dst_init_short` soon after 0.59.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dest_init(std::uint32_t ocb, std::uint32_t face_r_dim = 16,
                             std::uint32_t num_faces = 4, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dest_init", where};
  if (auto* w = call.listener()) {
    w->setup.set_format(detail::format_user::packer, ocb);
    w->setup.init_rows({block_ct_dim, full_ct_dim, tilehal::tile_width, face_r_dim, num_faces});
  }
  detail::begin_untilize(ocb, face_r_dim, num_faces);
}

/// Writes tiles of Dst to the back of `ocb` as plain rows. This is the name that tt-metal gave
/// `pack_untilize_dst` soon after 0.59. In later releases its fourth argument has another meaning:
/// see later_api.hpp.
template <std::uint32_t block_ct_dim = 8, std::uint32_t full_ct_dim = block_ct_dim>
void pack_untilize_dest(std::uint32_t ocb, std::uint32_t block_rt_dim = 1,
                        std::uint32_t block_c_index = 0, std::uint32_t face_r_dim = 16,
                        std::uint32_t num_faces = 4, std::uint32_t tile_dst_offset = 0,
                        call_site where = {}) {
  const detail::watched_call call{"pack_untilize_dest", where};
  if (auto* w = call.listener())
    detail::pack_rows_steps(*w, ocb,
                            {block_ct_dim, full_ct_dim, tilehal::tile_width, face_r_dim, num_faces},
                            block_rt_dim, tile_dst_offset);
  pack_untilize_dst<block_ct_dim, full_ct_dim>(ocb, block_rt_dim, block_c_index, face_r_dim,
                                               num_faces, tile_dst_offset);
}

/// Ends a pack-untilize init, so that the packer writes tiles again.
inline void pack_untilize_uninit(std::uint32_t ocb, call_site where = {}) {
  const detail::watched_call call{"pack_untilize_uninit", where};
  if (auto* w = call.listener())
    w->setup.uninit_rows();
  detail::require_buffer_id("pack_untilize_uninit: ocb", ocb);
  detail::end_untilize();
  detail::state().modes.packs_rows = false;
}

}
}
