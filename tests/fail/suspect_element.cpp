// expect: PENDING.{Line0, Line1}: .*set vendor.PENDING.Line{} w1c
#include "driver_mistakes.hpp"

void mistake() { unit.write(v.pending.line[0] = true); }
