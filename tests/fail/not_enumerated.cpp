// expect: constant_is_none_of_the_fields_enumerators
#include "mistakes.hpp"

void mistake() { uart.write(u.limits.listed = 2); }
