// expect: constant_is_below_its_range
#include <tilehal/aie/aie1.hpp>

tilehal::aie::aie1_descriptor mistake() { return {.length = 0}; }
