// expect: SR.{Update, Capture}: .*could wipe
#include "driver_mistakes.hpp"

void mistake() { unit.acknowledge(unit.read(v.sr)); }
