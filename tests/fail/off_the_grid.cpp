// expect: tile_is_off_the_grid
#include "mistakes.hpp"

void mistake() { tilehal::open(bus, mem, {.column = 3, .row = 0}).write(y.y_wrap = 1); }
