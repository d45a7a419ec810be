// expect: constant_is_too_large.*: index.*[0-9]..[0-9]
#include "mistakes.hpp"

void mistake() { uart.at(u.cc, 5).write(u.cc = 1); }
