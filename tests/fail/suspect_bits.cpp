// expect: SR.{Update, Capture}: .*could wipe
#include "driver_mistakes.hpp"

void mistake() { unit.clear_bits(v.sr.update, v.sr.capture); }
