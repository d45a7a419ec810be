// expect: MODE.Pin0: this belongs to another module
#include "driver_mistakes.hpp"

void mistake() { plain.modify(parts::port.mode.pin0 = 1); }
