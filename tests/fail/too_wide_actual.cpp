// expect: constant_is_too_wide_for_the_field
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = tilehal::actual(257)); }
