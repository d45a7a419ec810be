// A compute kernel as one would write it for tt-metal. It reads strips of tiles, and transposes
// each tile where it stands.

#include "compute_kernel_api/transpose_wh.h"

namespace NAMESPACE {

void MAIN {
  constexpr uint32_t width = get_compile_time_arg_val(0);
  const uint32_t strips = get_arg_val<uint32_t>(0);

  transpose_wh_init(tt::CBIndex::c_0, tt::CBIndex::c_16);
  for (uint32_t strip = 0; strip < strips; ++strip) {
    cb_wait_front(tt::CBIndex::c_0, width);
    cb_reserve_back(tt::CBIndex::c_16, width);
    tile_regs_acquire();
    for (uint32_t tile = 0; tile < width; ++tile)
      transpose_wh_tile(tt::CBIndex::c_0, tile, tile);
    tile_regs_commit();
    tile_regs_wait();
    for (uint32_t tile = 0; tile < width; ++tile)
      pack_tile(tile, tt::CBIndex::c_16);
    tile_regs_release();
    cb_push_back(tt::CBIndex::c_16, width);
    cb_pop_front(tt::CBIndex::c_0, width);
  }
}

}
