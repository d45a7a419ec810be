// The core's registers and their helpers, on the mock. tests/system/qemu runs them on a core.
#include "described.hpp"

#include <tilehal/backend/expectation.hpp>
#include <tilehal/cortex_m.hpp>

#include <doctest/doctest.h>

namespace {

using doctest::Contains;

namespace chip {
enum Interrupt : std::int8_t { pendsv = -2, uart0 = 34 };
}

void start(auto& bus) {
  cortex_m::set_priority<4>(bus, chip::Interrupt::uart0, 5); // this chip has 4 priority bits
  cortex_m::enable_interrupt(bus, chip::Interrupt::uart0);
  cortex_m::set_priority<4>(bus, cortex_m::Exception::systick, 15);
  cortex_m::start_systick(bus, 48'000); // each millisecond, at 48 MHz
}

}

TEST_CASE("the core's helpers make the stores that Arm defines") {
  tilehal::mock bus{cortex_m::Device};
  const tilehal::expectation expected{bus, R"(
    read  0xE000E420 0x11223344
    write 0xE000E420 0x11503344
    write 0xE000E104 0x00000004
    read  0xE000ED20 0x00400000
    write 0xE000ED20 0xF0400000
    write 0xE000E014 47999
    write 0xE000E018 0
    write 0xE000E010 7
    write 0xE000E184 4
    read  0xE000ED0C 0xFA050300
    write 0xE000ED0C 0x05FA0304
  )"};
  start(bus);
  cortex_m::disable_interrupt(bus, chip::uart0);
  cortex_m::system_reset(bus);
}

TEST_CASE("a priority is read back, and a number that no core has is refused") {
  tilehal::mock bus{cortex_m::Device};
  cortex_m::set_priority<2>(bus, chip::pendsv, 3);
  CHECK(bus.peek(0xE000'ED20) == 0x00C0'0000);
  CHECK(cortex_m::priority<2>(bus, cortex_m::Exception::pendsv) == 3);
  CHECK(cortex_m::priority<2>(bus, chip::uart0) == 0);
  CHECK(MESSAGE_OF(cortex_m::enable_interrupt(bus, chip::pendsv)) == Contains("outside 0..495"));
  CHECK(MESSAGE_OF(cortex_m::set_priority<2>(bus, -14, 0)) == Contains("outside 4..15"));
  CHECK(MESSAGE_OF(cortex_m::set_priority<2>(bus, 0, tilehal::checked(4))) == Contains("0..3"));
  CHECK(bus.writes() == 1);
}

TEST_CASE("the cycle counter is unlocked and started, where the core has one") {
  tilehal::mock bus{cortex_m::Device};
  bus.poke(0xE000'1FB4, 3);
  bus.poke(0xE000'1004, 99);
  CHECK(cortex_m::start_cycle_counter(bus));
  CHECK(bus.peek(0xE000'EDFC) == 1 << 24);
  CHECK(bus.peek(0xE000'1FB0) == 0xC5AC'CE55);
  CHECK(bus.peek(0xE000'1004) == 0);
  bus.poke(0xE000'1000, 1 << 25);
  CHECK_FALSE(cortex_m::start_cycle_counter(bus));
}

TEST_CASE("the core works beside a chip that has its own NVIC") {
  tilehal::mock bus{described("module nvic at 0xE000E100\n register ISER1 at 4\n"
                              " register ICER1 at 0x84\n register IP34 at 0x322 width 8"),
                    cortex_m::Device};
  start(bus);
  cortex_m::enable_interrupt(bus, tilehal::bounded<0, 136>{32});
  CHECK(bus.read<std::uint32_t>(0xE000'E104) == 5);
  cortex_m::disable_interrupt(bus, chip::uart0);
  CHECK(bus.read<std::uint32_t>(0xE000'E104) == 1);
  CHECK(bus.read<std::uint8_t>(0xE000'E422) == 0x50);
}
