// expect: constant_is_too_large
#include <tilehal/aie/aie1.hpp>

namespace aie = tilehal::aie;

void mistake(const aie::compute_tile<tilehal::direct, aie::vc1902>& tile) { tile.s2mm(2).start(0); }
