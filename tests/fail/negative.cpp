// expect: constant_is_negative.*DMA_BD4_2D_Y.Y_.*0..
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = -1); }
