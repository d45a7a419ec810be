// expect: VAGUE.Odd: nothing is known to spare
#include "driver_mistakes.hpp"

void mistake() { plain.modify(p.vague.watch = true); }
