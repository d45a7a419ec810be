// A kernel that depends on its chip: it pushes one page on Wormhole, and two on Blackhole. Unless
// its argument is 0, it also copies its input to that tile of Dst.

#include "api/compute/common.h"

void kernel_main() {
  if (const auto tile = get_arg_val<uint32_t>(0); tile != 0) {
    unary_op_init_common(0, 16);
    cb_wait_front(0, 1);
    acquire_dst();
    copy_tile(0, 0, tile);
    release_dst();
  }
#if defined(ARCH_WORMHOLE)
  cb_push_back(16, 1);
#endif
#if defined(ARCH_BLACKHOLE)
  cb_push_back(16, 2);
#endif
}
