// expect: no snapshot can be written back
#include "mistakes.hpp"

void mistake() { uart.write(uart.read(u.key)); }
