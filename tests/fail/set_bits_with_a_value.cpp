// expect: CTRL.Enable: .*with no value
#include "driver_mistakes.hpp"

void mistake() { plain.set_bits(p.ctrl.enable = false); }
