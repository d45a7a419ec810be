// expect: checked_or_masked
#include "mistakes.hpp"

void mistake(unsigned pitch) { tile.write(y.y_offset = pitch); }
