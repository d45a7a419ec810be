// expect: tile_is_off_the_grid
#include <tilehal/aie/aieml.hpp>

namespace aie = tilehal::aie;

void mistake(tilehal::direct& bus) {
  aie::mem_tile{bus, aie::ve2802{}, {.column = 0, .row = 3}}.lock(0).set(1);
}
