// The firmware's drivers, unchanged, on the mock.
#include "drivers.hpp"

#include <tilehal/backend/mock.hpp>

#include <doctest/doctest.h>

#include <string>

using tilehal::address;
using tilehal::mock;

TEST_CASE("the UART sends each byte once the one before has left") {
  constexpr auto regs = nrf51::uart0;
  mock bus{nrf51::Device};
  std::string line;
  bus.on_write(address(regs, regs.txd), [&](std::uint64_t byte) {
    line += static_cast<char>(byte);
    CHECK(bus.peek(address(regs, regs.events_txdrdy)) == 0);
    bus.poke(address(regs, regs.events_txdrdy), line.size() < 3 ? 1 : 0);
  });
  const microbit::uart<mock> console{tilehal::open(bus, regs), 24};
  CHECK(bus.peek(address(regs, regs.enable)) == 4);
  CHECK(bus.peek(address(regs, regs.pseltxd)) == 24);
  CHECK(console.send("hi").met);
  CHECK(console.send("stuck").timed_out());
  CHECK(line == "his");
}

TEST_CASE("a pin is driven with one store, and pin 32 with none") {
  constexpr auto regs = nrf51::gpio;
  mock bus{nrf51::Device};
  const microbit::gpio<mock> pins{tilehal::open(bus, regs)};
  std::uint64_t cleared = 0;
  bus.on_write(address(regs, regs.outclr), [&](std::uint64_t word) { cleared = word; });
  for (unsigned number = 0; number < 32; ++number) {
    pins.drive(tilehal::checked(number), false);
    CHECK(cleared == 1u << number);
  }
  CHECK_THROWS_AS(pins.drive(tilehal::checked(32), true), tilehal::error);
  CHECK(bus.writes() == 32);
  CHECK(bus.reads() == 0);

  pins.make_output(21);
  pins.drive(21, true);
  CHECK(bus.peek(address(regs, regs.pin_cnf21)) == 1);
  CHECK(bus.peek(address(regs, regs.out)) == 1u << 21);
  pins.drive(21, false);
  CHECK(bus.peek(address(regs, regs.out)) == 0);
  bus.poke(address(regs, regs.in), 1u << 17);
  CHECK(pins.level(17));
  CHECK(!pins.level(21));
}

TEST_CASE("one timer class drives two instances apart") {
  constexpr auto regs = nrf51::timer1;
  mock bus{nrf51::Device};
  const microbit::timer<mock> timers[] = {microbit::timer<mock>{tilehal::open(bus, nrf51::timer0)},
                                          microbit::timer<mock>{tilehal::open(bus, regs)}};
  bus.on_write(address(regs, regs.tasks_capture1),
               [&](std::uint64_t) { bus.poke(address(regs, regs.cc1), 77); });
  bus.poke(address(regs, regs.events_compare0), 1);
  timers[1].start(500);
  CHECK(bus.peek(0x4000'9540) == 500);
  CHECK(bus.peek(0x4000'8540) == 0);
  CHECK(timers[1].wait(tilehal::attempts{3}).timed_out());
  bus.poke(address(regs, regs.events_compare0), 1);
  CHECK(timers[1].wait(tilehal::attempts{3}).met);
  CHECK(timers[1].now() == 77);
  CHECK(timers[0].now() == 0);
}
