// expect: STATUS: write and modify take field = value
#include "mistakes.hpp"

void mistake() { uart.write(u.status, 0x301); }
