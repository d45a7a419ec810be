// expect: SR.Capture: .*could wipe
#include "driver_mistakes.hpp"

void mistake() { unit.write_from_zero(v.sr.update = false); }
