// expect: a field takes an integer or its own enum
#include "mistakes.hpp"

void mistake() { tile.write(y.y_wrap = 1.5); }
