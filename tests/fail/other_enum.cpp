// expect: not the one that the field is written with
#include "mistakes.hpp"

void mistake() { uart.write(u.ctrl.parity = u.ctrl.speed.fast); }
