// expect: constant_is_too_wide_for_the_field.*DMA_BD4_2D_Y.Y_Wrap.*0..255
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = 256); }
