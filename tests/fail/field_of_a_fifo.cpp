// expect: read it whole, once
#include "mistakes.hpp"

void mistake() { uart.read(u.data.valid); }
