// expect: constant_is_misaligned
#include <tilehal/aie/aie1.hpp>

tilehal::aie::aie1_descriptor mistake() { return {.length = 6}; }
