// expect: cannot convert .*memory_event.* to
// expect from clang: cannot initialize .* with .*memory_event
#include <tilehal/aie/aie1.hpp>

namespace aie = tilehal::aie;

void mistake(const aie::compute_tile<tilehal::direct, aie::vc1902>& tile) {
  tile.core_counter(0).set_reset_event(aie::vc1902::memory_event::lock_3_rel);
}
