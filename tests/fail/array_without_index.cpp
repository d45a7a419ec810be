// expect: element needs at
#include "mistakes.hpp"

void mistake() { tile.write(mem.dma_bd_2d_y.y_wrap = 1); }
