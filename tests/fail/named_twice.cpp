// expect: a field is named twice
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = 1, y.y_offset = 2, y.y_wrap = 3); }
