// expect: constant_is_too_large.*0..3
#include <tilehal/cortex_m.hpp>

void mistake(tilehal::direct& bus) { cortex_m::set_priority<2>(bus, 5, 4); }
