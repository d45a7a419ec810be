#include "driver.hpp"

#include <tilehal/backend/mock.hpp>

int main() {
  tilehal::mock bus{board::Device};
  start_uart(bus);
  return bus.peek(0x4000'2000) == 0x71 ? 0 : 1;
}
