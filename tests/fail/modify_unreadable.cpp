// expect: KEY.Secret: .*cannot be read, so it cannot be kept
#include "mistakes.hpp"

void mistake() { uart.modify(u.key.slot = 1); }
