// expect: locked against writes
#include "mistakes.hpp"

void mistake() { uart.write(u.limits.broken = 1); }
