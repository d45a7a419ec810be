// A driver's test, against headers from Nordic's nrf51.svd as it ships.
#include "nrf51.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

int main() {
  tilehal::mock bus{nrf51::Device};
  constexpr auto regs = nrf51::uart0;
  auto uart = tilehal::open(bus, regs);
  uart.write(regs.baudrate.baudrate = regs.baudrate.baudrate.baud115200);
  uart.modify(regs.config.parity = regs.config.parity.included);
  return bus.peek(0x4000'2524) == 0x01D7'E000 && bus.peek(0x4000'256C) == 0xE ? 0 : 1;
}
