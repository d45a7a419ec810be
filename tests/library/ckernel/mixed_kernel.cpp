// Built with -fno-exceptions, and run under the scope that mixed_host.cpp makes.
#include <tilehal/ckernel/ckernel.hpp>

void kernel_without_exceptions() { ckernel::tilize_init(0, 1, 16); }
