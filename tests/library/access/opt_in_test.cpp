// The two opt-in headers: buses that can fail, and Hana's view of a map.
#include "library/access/parts_fixture.hpp"

#include <tilehal/access/fallible.hpp>
#include <tilehal/access/hana.hpp>

#include <boost/hana/all_of.hpp>
#include <boost/hana/filter.hpp>

namespace hana = boost::hana;

namespace {

constexpr auto s = parts::sensor;

enum class i2c_error { none, no_ack };

/// A recorder whose access number `failing`, counted from 0, fails and is not logged.
struct flaky_bus {
  recorder behind;
  unsigned failing = ~0u;
  unsigned tried = 0;

  template <class T> tilehal::bus_result<T, i2c_error> read(std::uint64_t address) {
    if (tried++ == failing)
      return tilehal::bus_error{i2c_error::no_ack};
    return behind.read<T>(address);
  }
  template <class T> tilehal::bus_result<void, i2c_error> write(std::uint64_t address, T value) {
    if (tried++ == failing)
      return tilehal::bus_error{i2c_error::no_ack};
    behind.write(address, value);
    return {};
  }
};

struct flaky_rig {
  flaky_bus bus;
  tilehal::handle<flaky_bus, decltype(s)> sensor = tilehal::open(bus, s);

  void fail_after(unsigned successes) {
    bus.tried = 0;
    bus.failing = successes;
    bus.behind.take();
  }
};

}

static_assert(!std::is_constructible_v<bool, tilehal::bus_result<bool, i2c_error>>);
static_assert(hana::length(tilehal::registers_of(s)) == hana::size_c<3>);
static_assert(hana::length(tilehal::registers_of(p.bank1)) == hana::size_c<30>);
static_assert(hana::length(tilehal::fields_of(pads.reset)) == hana::size_c<11>);
static_assert(hana::all_of(tilehal::registers_of(pads),
                           [](auto reg) { return tilehal::spec_of(reg).width == 32; }));
static_assert(hana::unpack(tilehal::fields_of(pads.reset), [](auto... field) {
                return (tilehal::mask_of(field) | ...);
              }) == 0xFF'FF03);
static_assert(tilehal::can_save(p.watchdog) && !tilehal::can_save(p.vague) &&
              !tilehal::can_save(p.time) && !tilehal::can_save(p.iser0));

TEST_CASE_FIXTURE(flaky_rig, "calls give their value, or the bus's error") {
  CHECK(sensor.write(s.config.rate = 2).ok());
  CHECK(sensor.set_bits(s.config.sleep).ok());
  CHECK(*sensor.read(s.config.rate) == 2);
  CHECK(sensor.read(s.config).value().raw() == 5);
  CHECK(sensor.window(s.samples).write(3, 9).ok());
  CHECK(sensor.window(s.samples).read(3).value() == 9);
  CHECK(tilehal::open(bus, p).at(p.key, 0).write(p.key = 1).ok());
  CHECK(bus.behind.take().back() == access_made{'w', plain_at + 0x58, 1});
  CHECK(tilehal::open(bus, p).at(p.cube, 1, 0, 2).write(p.cube = 1).ok());
  CHECK(bus.behind.take().back() == access_made{'w', plain_at + 0xC0, 1});

  fail_after(0);
  const auto rate = sensor.read(s.config.rate);
  CHECK((!rate && rate.error() == i2c_error::no_ack && rate.value_or(7) == 7));
  CHECK_THROWS(static_cast<void>(rate.value()));

  fail_after(0);
  tilehal::any_bus erased{bus};
  CHECK_THROWS(tilehal::open(erased, s).modify(s.config.rate = 1));
  CHECK(bus.tried == 1);
}

TEST_CASE_FIXTURE(flaky_rig, "a call makes no access after the one that failed") {
  for (unsigned successes = 0; successes < 4; ++successes) {
    fail_after(successes);
    CHECK(sensor.modify(s.config.rate = 1, s.limit = 0x1234).error() == i2c_error::no_ack);
    CHECK(bus.tried == successes + 1);
  }
}

TEST_CASE_FIXTURE(flaky_rig, "a wait ends at an error, which meets no condition") {
  constexpr tilehal::attempts bound{5};
  CHECK(sensor.poll(bound, s.config.ready = true).timed_out());
  fail_after(0);
  const auto waited = sensor.poll(bound, s.config.ready = false);
  CHECK((!waited && !waited.timed_out() && waited.error() == i2c_error::no_ack));
  fail_after(2);
  CHECK(!sensor.poll(bound, s.config.ready = true).ok());
  CHECK(bus.tried == 3);

  fail_after(1);
  unsigned shown = 0;
  CHECK(!sensor.poll(bound, s.config, [&](auto) { return ++shown > 1; }));
  CHECK(shown == 1);
}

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
