// expect: CTRL.Done: .*acknowledge
#include "driver_mistakes.hpp"

void mistake() { plain.clear_bits(p.ctrl.done); }
