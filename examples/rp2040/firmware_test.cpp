#include "firmware.hpp"

#include <tilehal/backend/expectation.hpp>

#include <doctest/doctest.h>

using namespace rp2040_firmware;
using tilehal::address;

TEST_CASE("one store releases four blocks, and the others stay in reset") {
  bus.reset();
  const tilehal::expectation expected{bus, R"(
    clear RESETS.RESET      io_bank0=1 pads_bank0=1 pwm=1 timer=1
    read  RESETS.RESET_DONE io_bank0=1
    read  RESETS.RESET_DONE io_bank0=1 pads_bank0=1 pwm=1 timer=1
  )"};
  CHECK(release_resets());
  CHECK(bus.peek(address(rp2040::resets, rp2040::resets.reset)) == 0x1DF'BEDF);
}

TEST_CASE("a pin's pull changes through the aliases") {
  bus.reset();
  pull_up(29);
  CHECK(bus.peek(address(rp2040::pads_bank0, rp2040::pads_bank0.gpio, 29)) == 0x5A);
  CHECK_THROWS_AS(make_output(30), tilehal::error);
}

TEST_CASE("an output is enabled and toggled through the SIO's twins") {
  constexpr auto sio = rp2040::sio;
  bus.reset();
  make_output(25);
  toggle_pin(25);
  toggle_pin(3);
  toggle_pin(3);
  CHECK(bus.peek(address(sio, sio.gpio_oe)) == 1u << 25);
  CHECK(bus.peek(address(sio, sio.gpio_out)) == 1u << 25);
}

TEST_CASE("pin 19 is output B of slice 1") {
  bus.reset();
  const tilehal::expectation expected{bus, R"(
    write PWM.CH1.TOP          999
    read  PWM.CH1.CC           A=7
    write PWM.CH1.CC           A=7 B=250
    write IO_BANK0.GPIO19.CTRL FUNCSEL=4
    set   PWM.EN               CH1=1
  )"};
  start_pwm(19, 1000, 250);
}

TEST_CASE("the time is right while the low word overflows") {
  constexpr std::uint64_t high = address(rp2040::timer, rp2040::timer.timeraw), low = high + 4;
  for (std::uint64_t start = 0xFFFF'FFFC; start < 0x1'0000'0002; ++start) {
    std::uint64_t time = start; // it moves on at every read
    bus.on_read(high, [&](std::uint64_t) { return time++ >> 32; });
    bus.on_read(low, [&](std::uint64_t) { return time++ & 0xFFFF'FFFF; });
    const std::uint64_t seen = now();
    CHECK(seen >= start);
    CHECK(seen < time);
  }
  bus.on_read(high, {});
  bus.on_read(low, {});
}

TEST_CASE("an alarm that fires during the handler is not lost") {
  constexpr std::uint64_t flags = address(rp2040::timer, rp2040::timer.intr);
  bus.reset();
  bus.poke(flags, 0b0001);
  bus.on_read(flags, [](std::uint64_t seen) {
    bus.poke(flags, seen | 0b0100);
    return seen;
  });
  CHECK(take_alarms() == 0b0001);
  CHECK(bus.peek(flags) == 0b0100);
  bus.on_read(flags, {});
}
