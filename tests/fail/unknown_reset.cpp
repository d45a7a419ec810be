// expect: MODE.Speed: .*write_from_zero.*set vendor.MODE reset N
#include "driver_mistakes.hpp"

void mistake() { unit.write(v.mode.on = true); }
