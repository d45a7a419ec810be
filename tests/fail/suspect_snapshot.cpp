// expect: SR.{Update, Capture}: .*could wipe
#include "driver_mistakes.hpp"

void mistake() { unit.write(unit.read(v.sr)); }
