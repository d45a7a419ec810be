// expect: use handle.address_of
#include "driver_mistakes.hpp"

void mistake() { plain.write(p.source = tilehal::address_of(p.ctrl)); }
