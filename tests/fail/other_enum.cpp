// expect: not the field's own enum
#include "mistakes.hpp"

void mistake() { uart.write(u.ctrl.parity = u.ctrl.speed.fast); }
