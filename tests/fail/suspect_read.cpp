// expect: DR.Data: .*received data.*set vendor.DR rnone
#include "driver_mistakes.hpp"

void mistake() { unit.modify(v.dr.last = true); }
