// Uses each construct of a header that release 0.1 generated.
#include "every.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

TEST_CASE("a header that 0.1 generated makes the same accesses") {
  tilehal::mock bus{every::Device, tilehal::base_address{0x8000}};
  constexpr auto regs = every::uart0;
  const auto uart = tilehal::open(bus, regs);

  uart.write(regs.config.mode = regs.config.mode.once, regs.config.pin[2] = 3);
  CHECK(bus.peek(0x4000'2044) == 0x0300'0001);
  uart.modify(regs.config.source = every::Enums::event::always);
  CHECK(bus.peek(0x4000'2044) == 0x0300'0101);

  uart.at(regs.fifo, 2).at(regs.fifo.slot, 1).write(regs.fifo.slot.word = 9);
  CHECK(bus.peek(0x4000'215C) == 9);
  CHECK(uart.read(regs.digest).words[1] == 1);

  const auto tile = tilehal::open(bus, every::tile, {.column = 6, .row = 1});
  tile.write(every::tile.bd1_y.increment = tilehal::actual(4), every::tile.bd1_y.offset = -1);
  CHECK(bus.peek(0x200'0305'D02C) == 0x0300'1FFF);
  CHECK(tile.read(every::tile.bd1_y.offset) == -1);
  tile.window(every::tile.memory).write(8, 5);
  CHECK(bus.peek(0x200'0304'0008) == 5);

  tilehal::open(bus, tilehal::based(every::second_mailbox, 0x8000u))
      .write(every::mailbox.doorbell = 7);
  CHECK(bus.peek(0x9002) == 7);
  CHECK(static_cast<unsigned>(every::Interrupt::uart0) == 2);
}
