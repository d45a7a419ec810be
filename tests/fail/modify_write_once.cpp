// expect: FUSE.Blown: any write changes a field that is not named
#include "mistakes.hpp"

void mistake() { uart.modify(u.fuse.other = 1); }
