// expect: tile_is_off_the_grid
#include "mistakes.hpp"

void mistake() { static_cast<void>(tilehal::open(bus, sample::noc, tilehal::coord{4, 0})); }
