// A kernel that depends on its chip: it pushes one page on Wormhole, and two on Blackhole.

#include "api/compute/common.h"

void kernel_main() {
#if defined(ARCH_WORMHOLE)
  cb_push_back(16, 1);
#endif
#if defined(ARCH_BLACKHOLE)
  cb_push_back(16, 2);
#endif
}
