// expect: offset_is_not_aligned
#include "mistakes.hpp"

void mistake() { tile.window(mem.datamemory).write(2, 0); }
