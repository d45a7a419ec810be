// expect: constant_is_too_large
#include <tilehal/aie/aie1.hpp>

tilehal::aie::aie1_descriptor mistake() { return {.length = 4, .y = {.offset = 8192}}; }
