// expect: define REDUCE_OP
#include <tilehal/ckernel/ckernel.hpp>

void kernel_main() { ckernel::reduce_tile_math(0); }
