// expect: CTRL: one_store was demanded
#include "driver_mistakes.hpp"

void mistake() { plain.set_bits(tilehal::one_store, p.ctrl.enable); }
