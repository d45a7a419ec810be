// expect: STATE.Busy: .*side effect
#include "driver_mistakes.hpp"

bool mistake() { return tilehal::open(bus, parts::timera).read(parts::timer.state.busy); }
