// expect: cannot be read, so it cannot be kept
#include "mistakes.hpp"

void mistake() { uart.write(uart.read(u.key)); }
