// expect: names a value that is only read
#include "mistakes.hpp"

void mistake() { uart.write(u.limits.gate = u.limits.gate.shut); }
