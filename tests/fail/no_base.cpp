// expect: base is given at run time
#include "mistakes.hpp"

void mistake() { tilehal::open(bus, sample::npu).read(sample::npu.id); }
