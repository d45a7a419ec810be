// expect: a_run_time_value_must_say_checked_or_masked
#include "mistakes.hpp"

void mistake(tilehal::coord where) { tilehal::open(bus, mem, where).write(y.y_wrap = 1); }
