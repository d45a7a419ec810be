// expect: must be next to each other
#include "mistakes.hpp"

void mistake() { uart.write(u.ctrl.enable = 1, u.cc1 = 2, u.ctrl.bits = 3); }
