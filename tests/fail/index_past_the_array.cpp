// expect: constant_is_too_large
#include "mistakes.hpp"

void mistake() { uart.at(u.cc, 5).write(u.cc = 1); }
