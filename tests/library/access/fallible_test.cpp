// Handles on a bus that can fail.
#include "library/access/flaky_bus.hpp"

static_assert(!std::is_constructible_v<bool, tilehal::bus_result<bool, i2c_error>>);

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
