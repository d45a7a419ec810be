#pragma once

// A kernel in tt-metal's style, which takes the liberties of that project's own. It gives each
// channel's maximum over a window of rows, a few tiles of channels at a time.

#include "compute_kernel_api/pack_untilize.h"
#include "compute_kernel_api/reduce.h"
#include "compute_kernel_api/tilize.h"

namespace NAMESPACE {

constexpr uint32_t window_count = get_compile_time_arg_val(0);
constexpr uint32_t window_rows = get_compile_time_arg_val(1);
constexpr uint32_t channel_tiles = get_compile_time_arg_val(2);
constexpr uint32_t widest = 2;

template <uint32_t Tiles> ALWI void pool() {
  cb_wait_front(tt::CBIndex::c_0, 1); // one page holds the whole block
  cb_reserve_back(tt::CB::c_out0, Tiles);
  tile_regs_acquire();
  unpack_tilizeA_B_block(tt::CBIndex::c_0, tt::CBIndex::c_4, Tiles, 0, 2, window_rows);
  for (uint32_t tile = 0; tile < Tiles; ++tile)
    reduce_tile_math(tile, 2);
  cb_pop_front(tt::CBIndex::c_0, 1);
  tile_regs_wait();
  tile_regs_commit();
  pack_untilize_dst<Tiles>(tt::CB::c_out0, 1, 0, 1, 2);
  tile_regs_release();
  cb_push_back(tt::CB::c_out0, Tiles);
}

inline void MAIN {
  tilizeA_B_reduce_init(tt::CBIndex::c_0, tt::CBIndex::c_4, widest, tt::CB::c_out0, 2, window_rows);
  pack_untilize_dst_init_short<channel_tiles>(tt::CB::c_out0, 1, 2);
  cb_wait_front(tt::CBIndex::c_4, 1);
  for (uint32_t window = 0; window < window_count; ++window) {
    for (uint32_t block = 0; block < channel_tiles / widest; ++block)
      pool<widest>();
    pool<channel_tiles % widest>();
  }
}

}
