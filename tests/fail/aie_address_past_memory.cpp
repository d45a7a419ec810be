// expect: constant_is_too_large
#include <tilehal/aie/aie1.hpp>

tilehal::aie::aie1_descriptor mistake() { return {.address = 0x8000, .length = 4}; }
