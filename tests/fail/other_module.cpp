// expect: belongs to another module
#include "mistakes.hpp"

void mistake() { uart.write(y.y_wrap = 1); }
