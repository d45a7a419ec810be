// expect: STATUS: write and modify take field = value
#include "mistakes.hpp"

void mistake() { uart.modify(u.status.busy); }
