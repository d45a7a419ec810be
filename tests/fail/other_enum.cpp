// expect: CTRL.Parity: this is not the enum of this field
#include "mistakes.hpp"

void mistake() { uart.write(u.ctrl.parity = u.ctrl.speed.fast); }
