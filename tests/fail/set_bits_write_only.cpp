// expect: KEY.Secret: .*only plain read-write
#include "driver_mistakes.hpp"

void mistake() { uart.set_bits(u.key.secret); }
