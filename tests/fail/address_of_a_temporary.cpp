// expect: temporary would dangle
#include "driver_mistakes.hpp"

void mistake() { plain.write(p.source = tilehal::address_of(5)); }
