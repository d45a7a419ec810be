// expect: the kernel was built for another chip
#include <tilehal/tensix/kernel_test.hpp>

void kernel(tilehal::tensix::blackhole_a0);
void run(tilehal::tensix::kernel_test<tilehal::tensix::wormhole_b0>& test) { test.run(kernel); }
