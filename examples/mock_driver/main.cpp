// A driver, tested with no hardware: with a hook, an expectation, a device model and a trace.
#include "board.hpp"

#include <tilehal/backend/expectation.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/tilehal.hpp>

#include <iostream>
#include <optional>
#include <sstream>

namespace {

constexpr auto sensor = board::sensor;

std::optional<int> measure(auto& bus, unsigned channel) {
  auto unit = tilehal::open(bus, sensor);
  unit.write(sensor.control.channel = tilehal::checked(channel), sensor.control.start = true);
  const tilehal::wait_result done = unit.poll(tilehal::attempts{10}, sensor.status.done = true);
  if (!done)
    return std::nullopt;
  unit.modify(sensor.status.done = true); // clears it, and spares Overheated
  return unit.read(sensor.result.celsius);
}

constexpr std::uint64_t control = tilehal::address(sensor, sensor.control);
constexpr std::uint64_t status = tilehal::address(sensor, sensor.status);
constexpr std::uint64_t result = tilehal::address(sensor, sensor.result);

bool with_a_hook() {
  tilehal::mock bus{board::Device};
  bus.on_write(control, [&](std::uint64_t /*word*/) {
    bus.poke(result, 0xFFB); // -5
    bus.poke(status, 0b11);  // done, and overheated
  });
  return measure(bus, 2) == -5 && bus.peek(status) == 0b10;
}

bool with_an_expectation() {
  tilehal::mock bus{board::Device};
  const tilehal::expectation expected{bus, R"(
    write sensor.CONTROL Channel=2 Start=1
    read  sensor.STATUS  Done=0
    read  sensor.STATUS  Done=1 Overheated=1
    read  sensor.STATUS
    write sensor.STATUS  Done=1 Overheated=0   # clears Done alone
    read  sensor.RESULT  Celsius=-5
  )"};
  return measure(bus, 2) == -5;
}

/// Finishes at the third look at its status.
class slow_sensor : public tilehal::device_model {
public:
  explicit slow_sensor(tilehal::mock& bus) : bus_{bus} {}

  void on_write(std::uint64_t address, std::uint64_t value, unsigned /*bits*/) override {
    if (address == control && (value & 0x100) != 0)
      looks_left_ = 3;
  }

  std::optional<std::uint64_t> on_read(std::uint64_t address, unsigned /*bits*/) override {
    if (address != status || looks_left_ == 0)
      return std::nullopt;
    if (--looks_left_ == 0) {
      bus_.poke(result, 21);
      bus_.poke(status, 1);
    }
    return std::nullopt; // the mock answers
  }

private:
  tilehal::mock& bus_;
  int looks_left_ = 0;
};

bool with_a_model_and_a_trace() {
  std::ostringstream log;
  tilehal::mock bus{board::Device};
  slow_sensor model{bus};
  bus.attach(model);
  tilehal::trace traced{bus, board::Device, log};
  const std::optional<int> celsius = measure(traced, 2);
  std::cout << log.str();
  return celsius == 21 && bus.reads() == 5 &&
         log.str().starts_with("write 0x40000000 0x00000102  sensor.CONTROL Channel=2 Start=1\n");
}

}

int main() {
  tilehal::mock silent{board::Device};
  const bool times_out = !measure(silent, 0);
  return times_out && with_a_hook() && with_an_expectation() && with_a_model_and_a_trace() ? 0 : 1;
}
