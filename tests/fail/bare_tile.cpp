// expect: checked_or_masked
#include "mistakes.hpp"

void mistake(tilehal::coord where) { tilehal::open(bus, mem, where).write(y.y_wrap = 1); }
