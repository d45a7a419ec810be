// expect: constant_is_below_its_range
#include "mistakes.hpp"

void mistake() { uart.write(u.limits.ranged = 1); }
