// expect: BASE.Address: .*in_place.*as_value
#include "driver_mistakes.hpp"

void mistake() { unit.write(v.base.address = unit.address_of(v.sr)); }
