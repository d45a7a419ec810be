// A kernel for tt-metal 0.59, which untilizes strips of tiles.
#include "compute_kernel_api/untilize.h"

namespace NAMESPACE {

void MAIN {
  constexpr uint32_t width = get_compile_time_arg_val(0);
  untilize_init(tt::CBIndex::c_0, tt::CBIndex::c_16);
  for (auto strips = get_arg_val<uint32_t>(0); strips != 0; --strips) {
    cb_wait_front(tt::CBIndex::c_0, width);
    cb_reserve_back(tt::CBIndex::c_16, width);
    untilize_block(tt::CBIndex::c_0, width, tt::CBIndex::c_16);
    cb_push_back(tt::CBIndex::c_16, width);
    cb_pop_front(tt::CBIndex::c_0, width);
  }
  untilize_uninit(tt::CBIndex::c_0);
}

}
