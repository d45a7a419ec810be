#include "driver.hpp"

#include <tilehal/backend/expectation.hpp>
#include <tilehal/backend/fallible_mock.hpp>
#include <tilehal/backend/trace.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>
#include <vector>

TEST_CASE("a measurement below zero") {
  tilehal::fallible_mock<i2c_error> bus{thermometer::Device};
  const tilehal::expectation expected{bus, R"(
    read  sensor.CONFIG
    write sensor.CONFIG Mode=ONE_SHOT Averaging=1
    read  sensor.CONFIG Ready=1
    read  sensor.RESULT Temperature=-192
  )"};
  CHECK(measure(bus).value() == -1500);
}

TEST_CASE("an error at any access ends the measurement there") {
  for (unsigned nth = 1; nth <= 4; ++nth) {
    tilehal::fallible_mock<i2c_error> bus{thermometer::Device};
    bus.poke(1, 0x2020); // ready
    bus.fail_access(nth, i2c_error::no_acknowledge);
    CHECK(measure(bus).error() == sensor_error::bus_failed);
    CHECK(bus.reads() + bus.writes() == nth - 1); // so no write follows a failed read
  }
}

TEST_CASE("a sensor that is never ready times out, and a trace shows a failed read") {
  tilehal::fallible_mock<i2c_error> bus{thermometer::Device};
  CHECK(measure(bus).error() == sensor_error::timed_out);

  std::ostringstream log;
  tilehal::trace traced{bus, bus.map(), log};
  bus.fail_access(3, i2c_error::arbitration_lost);
  CHECK(measure(traced).error() == sensor_error::bus_failed);
  CHECK(log.str().ends_with("Mode=3 (ONE_SHOT)\n# failed: read 0x1  sensor.CONFIG\n"));
}

TEST_CASE("on the wire, a register's number comes first, and then its highest byte") {
  struct controller {
    std::vector<std::uint8_t> sent;

    i2c_error transfer(std::uint8_t device, std::span<std::uint8_t> out,
                       std::span<std::uint8_t> in) {
      sent.insert(sent.end(), out.begin(), out.end());
      const std::uint8_t config[] = {0x20, 0x20}, result[] = {0x0C, 0x80};
      std::copy_n(out[0] == 1 ? config : result, in.size(), in.begin());
      return device == 0x48 ? i2c_error::none : i2c_error::no_acknowledge;
    }
  } wire;
  i2c_bus<controller> bus{wire, 0x48};
  CHECK(measure(bus).value() == 25'000);
  CHECK(wire.sent == std::vector<std::uint8_t>{1, 1, 0x2C, 0x20, 1, 0});
}
