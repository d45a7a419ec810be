// expect: did you mean .y_wrap
// expect from clang: no member named .y_warp
#include "mistakes.hpp"

void mistake() { tile.write(y.y_warp = 1); }
