// expect: AFR{n}.SEL{n}: .*by another name
#include "driver_mistakes.hpp"

void mistake() { unit.write(v.afrh.sel8 = 5, v.afr.sel[9] = 7); }
