// expect: arithmetic between tiles is outside the scope of tilehal
#include <tilehal/vendor/compute_kernel_api/eltwise_binary.h>

void kernel_main() { add_tiles(0, 1, 0, 0, 0); }
