// expect: a tile must be given
#include "mistakes.hpp"

void mistake() { tilehal::open(bus, mem).write(y.y_wrap = 1); }
