// expect: MODE.Pin3: the members of this family
#include "driver_mistakes.hpp"

void mistake() { port.write(parts::port.mode.pin0 = 1); }
