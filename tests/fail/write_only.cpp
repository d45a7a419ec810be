// expect: a write-only field or register cannot be read
#include "mistakes.hpp"

void mistake() { uart.read(u.key.secret); }
