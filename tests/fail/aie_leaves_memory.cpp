// expect: leave its memory
#include <tilehal/aie/aie1.hpp>

constexpr tilehal::aie::aie1_descriptor two_words{.address = 0x7FFC, .length = 8};
constexpr auto words = tilehal::aie::encode(two_words);
