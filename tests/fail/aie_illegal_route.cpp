// expect: cannot join that input to that output
#include <tilehal/aie/aieml.hpp>

namespace aie = tilehal::aie;

void mistake(const aie::compute_tile<tilehal::direct, aie::ve2802>& tile) {
  tile.connect(aie::ports::dma<0>, aie::ports::dma<1>);
}
