// A map as Hana sequences, and saving registers.
#include "library/access/flaky_bus.hpp"

#include <tilehal/access/hana.hpp>

#include <boost/hana/all_of.hpp>
#include <boost/hana/filter.hpp>

namespace hana = boost::hana;

static_assert(hana::length(tilehal::registers_of(s)) == hana::size_c<3>);
static_assert(hana::length(tilehal::registers_of(p.bank1)) == hana::size_c<30>);
static_assert(hana::length(tilehal::fields_of(pads.reset)) == hana::size_c<11>);
static_assert(hana::all_of(tilehal::registers_of(pads),
                           [](auto reg) { return tilehal::spec_of(reg).width == 32; }));
static_assert(hana::unpack(tilehal::fields_of(pads.reset), [](auto... field) {
                return (tilehal::mask_of(field) | ...);
              }) == 0xFF'FF03);
static_assert(tilehal::can_save(p.watchdog) && !tilehal::can_save(p.vague) &&
              !tilehal::can_save(p.time) && !tilehal::can_save(p.iser0) &&
              !tilehal::can_save(parts::vendor.sr) && !tilehal::can_save(parts::vendor.dr));

TEST_CASE_FIXTURE(parts_rig, "restore writes back what save read, in order, and spares flags") {
  bus.memory[plain_at] = 0x133;
  bus.memory[plain_at + 8] = 0x6969'0009;
  const auto saved = tilehal::save(plain, p.watchdog, p.ctrl);
  bus.memory.clear();
  tilehal::restore(plain, saved);
  CHECK(bus.take() == accesses{{'r', plain_at + 8, 0x6969'0009},
                               {'r', plain_at, 0x133},
                               {'w', plain_at + 8, 0x5A5A'0001},
                               {'w', plain_at, 0x231}});
}

TEST_CASE_FIXTURE(flaky_rig, "save and restore take a Hana list, and report a bus's error") {
  constexpr auto settings = hana::filter(tilehal::registers_of(s), [](auto reg) {
    return hana::bool_c<tilehal::can_save(decltype(reg){})>;
  });
  const auto saved = tilehal::save(sensor, settings);
  CHECK(bus.tried == 3);
  CHECK(tilehal::restore(sensor, *saved).ok());
  fail_after(1);
  CHECK(!tilehal::restore(sensor, *saved));
  CHECK(bus.behind.log.size() == 1);
  fail_after(2);
  CHECK(!tilehal::save(sensor, settings));
}
