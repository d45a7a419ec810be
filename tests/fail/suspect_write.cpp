// expect: SR.Capture: .*could wipe
#include "driver_mistakes.hpp"

void mistake() { unit.write(v.sr.update = false); }
