// expect: TALLY.Hits: .*whose read has a side effect
#include "mistakes.hpp"

void mistake() { uart.modify(u.tally.step = 1); }
