// expect: checked_or_masked
#include "mistakes.hpp"

void mistake(unsigned index) { uart.at(u.cc, index).write(u.cc = 1); }
