// Families, folds, aliases, guards, pointers, buses that can fail, and the mock's expectations.
#include "design.hpp"
#include "kept.hpp"

#include <tilehal/access/fallible.hpp>
#include <tilehal/access/guards.hpp>
#include <tilehal/backend/expectation.hpp>
#include <tilehal/backend/fallible_mock.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstdint>

using tilehal::checked;
using tilehal::masked;
using tilehal::one_store;

namespace {

constexpr auto port = kept::port;
constexpr auto core = kept::core;
constexpr auto dma = kept::dma;
constexpr auto sensor = kept::sensor;

static_assert(tilehal::mask_of(port.out.drive) == 0x300);
static_assert(tilehal::address(core, core.cell, 1, 2) == 0x3054);
static_assert(tilehal::address(core, core.key, 0) == 0x3068);
static_assert(tilehal::address(core, core.lane, 2) == 0x3074);
static_assert(tilehal::pack(kept::tim2.mode.edge = kept::tim2.mode.edge.rising) == 1);

struct counting_guard {
  static inline int made = 0;
  counting_guard() { ++made; }
};

enum class link_error { none, lost };

tilehal::bus_result<int, link_error> temperature(auto& bus) {
  const auto result = tilehal::open(bus, sensor).read(sensor.result.temperature);
  if (!result)
    return tilehal::bus_error{result.error()};
  return *result;
}

}

TEST_CASE("one driver for a family, with aliases and a guard") {
  tilehal::mock fake{kept::Device};
  const tilehal::expectation expected{fake, R"(
    set    GPIOB.OUT  0x004
    clear  GPIOB.OUT  0x100
    toggle GPIOB.OUT  0x300
    read   GPIOB.AFRH 0x5
    write  GPIOB.AFRH 0x75
    write  GPIOB.OUT  0x200
    write  TIM1.CR    0xA502
  )"};
  const tilehal::handle<tilehal::mock, decltype(port)> pins = tilehal::open(fake, kept::gpiob);
  pins.set_bits(one_store, port.out.pin[2]);
  pins.clear_bits(port.out.drive = 1);
  pins.toggle_bits(port.out.drive);
  pins.modify(tilehal::guarded<counting_guard>, port.afr.afsel[masked(9)] = 7);
  pins.write_from_zero(port.out.drive = 2);
  const tilehal::handle<tilehal::mock, decltype(kept::timer)> timer =
      tilehal::open(fake, kept::tim1);
  timer.write_from_zero(kept::timer.cr.restart = true);
  expected.verify();
  CHECK(counting_guard::made == 1);
}

TEST_CASE("keys, pulses, counters and folded arrays") {
  tilehal::mock fake{kept::Device};
  const auto unit = tilehal::open(fake, core);
  fake.poke(0x3000, 0x31);
  unit.modify(core.ctrl.enable = true);
  CHECK(fake.peek(0x3000) == 0x05FA'0032);

  fake.poke(0x3010, 2);
  fake.poke(0x3014, 1);
  fake.poke(0x3018, 3);
  fake.poke(0x3008, 0xFFFF'FFFF);
  CHECK(unit.read(core.ticks) == 0x1'0000'0002);
  CHECK(unit.read(core.stamp) == 0x3'0000'0000);
  CHECK(unit.read(core.celsius) == -1);

  unit.write(core.iser.setena[kept::Interrupt::wake] = true);
  unit.at(core.cell, 1, checked(2)).write(core.cell = 9);
  CHECK(fake.peek(0x3024) == 2);
  CHECK(fake.peek(0x3054) == 9);
}

TEST_CASE("addresses as values") {
  tilehal::mock fake{kept::Device};
  fake.place_buffers_at(0x8000'0000);
  std::array<std::uint32_t, 4> words{};
  const tilehal::handle<tilehal::mock, decltype(dma.ch)> channel =
      tilehal::open(fake, dma).at(dma.ch, 1);
  channel.write(dma.ch.source = tilehal::address_of(words),
                dma.ch.count = tilehal::open(fake, core).address_of(core.buffer));
  CHECK(static_cast<const void*>(fake.buffer_at(fake.peek(0x4010), 16).data()) == words.data());
  CHECK(fake.peek(0x4014) == 0x3080);

  fake.fail_access(1);
  CHECK_THROWS_AS(channel.write(dma.ch.count = 1), tilehal::error);
}

TEST_CASE("a bus that can fail") {
  tilehal::fallible_mock<link_error> link{sensor};
  link.poke(0, 0xFFFE);
  CHECK(temperature(link).value() == -2);
  link.fail_access(1, link_error::lost);
  const auto failed = temperature(link);
  CHECK((!failed.ok() && failed.error() == link_error::lost && failed.value_or(7) == 7));
  CHECK(
      tilehal::open(link, sensor).poll(tilehal::attempts{2}, sensor.config.on = true).timed_out());
}

TEST_CASE("a SystemRDL array of tiles is a grid") {
  constexpr auto cell = design::tile;
  tilehal::mock fake{design::Device, tilehal::base_address{0x10'0000}};
  tilehal::open(fake, tilehal::based(cell, 0x10'0000), {.column = 2, .row = 1})
      .modify(cell.control.gain = 9);
  CHECK(fake.peek(0x10'1500) == 9);
}
