// expect: STATUS.Overrun: .*no enable
#include "driver_mistakes.hpp"

bool mistake() {
  constexpr auto line = parts::line;
  const auto handle = tilehal::open(bus, line);
  return (handle.read(line.status) & handle.read(line.control))[line.status.overrun];
}
