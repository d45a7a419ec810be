// expect: constant_is_negative
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = -1); }
