// expect: poll takes a bound first
#include "mistakes.hpp"

bool mistake() { return uart.poll(u.status.busy = 0).met; }
