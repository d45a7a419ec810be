// expect: nodiscard
#include "mistakes.hpp"

void mistake() { uart.poll(tilehal::attempts{9}, u.status.busy = 0); }
