// expect: STATUS.Busy: a read-only field cannot be written
#include "mistakes.hpp"

void mistake() { uart.write(u.status.busy = 1); }
