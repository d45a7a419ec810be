// expect: did you mean .y_wrap
#include "mistakes.hpp"

void mistake() { tile.write(y.y_warp = 1); }
