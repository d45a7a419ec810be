// expect: TALLY.Hits: .*cannot be saved and restored
#include "mistakes.hpp"

#include <tilehal/access/hana.hpp>

void mistake() { static_cast<void>(tilehal::save(uart, u.ctrl, u.tally)); }
