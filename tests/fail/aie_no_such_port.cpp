// expect: has no such output
#include <tilehal/aie/aie1.hpp>

namespace aie = tilehal::aie;

void mistake(const aie::compute_tile<tilehal::direct, aie::vc1902>& tile) {
  tile.connect(aie::ports::dma<0>, aie::ports::south<4>);
}
