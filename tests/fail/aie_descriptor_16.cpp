// expect: constant_is_too_large
#include <tilehal/aie/aie1.hpp>

namespace aie = tilehal::aie;

void mistake(const aie::compute_tile<tilehal::direct, aie::vc1902>& tile) {
  tile.write_descriptor(16, {.length = 4});
}
