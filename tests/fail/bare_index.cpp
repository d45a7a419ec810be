// expect: a_run_time_value_must_say_checked_or_masked
#include "mistakes.hpp"

void mistake(unsigned index) { uart.at(u.cc, index).write(u.cc = 1); }
