// What a header that was generated from misread.svd does on the bus.

#include "misread.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/core/derive_facts.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

namespace {

constexpr auto u = misread::u;

struct chip {
  tilehal::mock bus{misread::Device};
  tilehal::handle<tilehal::mock, decltype(u)> unit = tilehal::open(bus, u);
};

}

TEST_CASE_FIXTURE(chip, "an index is the number in the element's name") {
  static_assert(tilehal::address(u, u.key, 0) == tilehal::address(u, u.key0));
  static_assert(tilehal::address(u, u.key, 0) == 0x1008);
  static_assert(tilehal::address(u, u.ch, 1) == 0x1010 && tilehal::address(u, u.ch, 4) == 0x1018);
  static_assert(tilehal::address(u, u.cmd, 8) == 0x102C &&
                tilehal::address(u, u.cmd, 0xA) == 0x1024);
  unit.write(u.io.pin[0] = true);
  CHECK(bus.peek(0x1030) == 0b1000);
  CHECK_THROWS_AS(static_cast<void>(unit.at(u.ch, tilehal::checked(3))), tilehal::error);
}

TEST_CASE_FIXTURE(chip, "a signed register reads as a negative number") {
  bus.poke(0x1034, 0xFFFF'FFFF);
  bus.poke(0x1038, 0xFFFF);
  CHECK(std::int64_t{unit.read(u.steps)} == -1);
  CHECK(std::int64_t{unit.read(u.speed.speed)} == -1);
}

TEST_CASE_FIXTURE(chip, "a counter under a read-only flag can be written") {
  unit.write(u.cnt.cnt = 0x8000'0005);
  CHECK(bus.peek(0x103C) == 0x8000'0005);
}

TEST_CASE("modify is refused beside a field of unknown access") {
  const auto masks = narrowed(tilehal::detail::masks_of(spec_of(u).layout, spec_of(u.ctl)));
  const auto plan = plan_store<std::uint64_t>(tilehal::detail::intent::modify, masks, 1, 1);
  CHECK(plan.problem != tilehal::detail::mistake::none);
  CHECK(spec_of(u.ctl.tripped).locked);
}
