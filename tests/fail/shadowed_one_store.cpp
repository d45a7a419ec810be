// expect: GUARDED: one_store was demanded
#include "driver_mistakes.hpp"

void mistake() { unit.write(tilehal::one_store, v.guarded.a = true); }
