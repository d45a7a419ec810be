// A driver as it would be ported from a vendor's C header, with its interrupt handler under test.
#include "chip.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>

namespace {

// What the vendor's header gives.
struct UART_Type;
UART_Type* const UART1 = reinterpret_cast<UART_Type*>(0x4200'0C00);

constexpr auto regs = chip::uart0;

struct uart_config {
  UART_Type* base;
  std::uint16_t baud;
};

void start(auto& bus, const uart_config& config) {
  const auto uart = tilehal::open(bus, tilehal::based(regs, config.base));
  uart.write(regs.baud = config.baud);
  uart.write_from_zero(regs.ctrl.enable = true, regs.ctrl.parity = regs.ctrl.parity.odd);
  uart.poll(tilehal::forever, regs.syncbusy.enable = false);
  TILEHAL_IF_HAS(regs.ctrl, runstdby, uart.modify(runstdby = true));
  uart.acknowledge(regs.intflag);
  uart.set_bits(regs.intenset.dre, regs.intenset.overrun, regs.intenset.framing);
}

unsigned errors = 0;

void on_interrupt(auto& bus, const uart_config& config) {
  const auto uart = tilehal::open(bus, tilehal::based(regs, config.base));
  const auto pending = uart.read(regs.intflag);
  const auto due = pending & uart.read(regs.intenset);
  if (due.any(regs.intflag.overrun, regs.intflag.framing))
    ++errors;
  if (due[regs.intflag.dre])
    uart.clear_bits(regs.intenset.dre); // one store, to INTENCLR
  uart.acknowledge(due);
}

}

int main() {
  tilehal::mock bus{chip::Device};
  const uart_config config{UART1, 0xF62B};
  start(bus, config);

  bus.poke<std::uint8_t>(tilehal::address(chip::uart1, regs.intflag),
                         tilehal::mask_of(regs.intflag.dre, regs.intflag.framing));
  on_interrupt(bus, config);

  const auto uart = tilehal::open(bus, chip::uart1);
  const bool handled =
      errors == 1 && !uart.read(regs.intflag.framing) && !uart.read(regs.intenset.dre);
  return handled && uart.read(regs.ctrl).raw() == 0xA2 ? 0 : 1;
}
