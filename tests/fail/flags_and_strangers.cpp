// expect: STATUS: .*no enable
#include "driver_mistakes.hpp"

auto mistake() {
  return tilehal::unpack(parts::line.status, 0) & tilehal::unpack(parts::line.lone, 0);
}
