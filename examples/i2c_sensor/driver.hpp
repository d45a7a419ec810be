#pragma once

#include "i2c_bus.hpp"
#include "thermometer.hpp"

#include <tilehal/tilehal.hpp>

/// Why a measurement gave no temperature.
enum class sensor_error : std::uint8_t { bus_failed, timed_out };

/// Takes one measurement, in thousandths of a degree Celsius. No exception is needed.
tilehal::bus_result<int, sensor_error> measure(auto& bus) {
  constexpr auto sensor = thermometer::sensor;
  const auto device = tilehal::open(bus, sensor);
  if (!device.modify(sensor.config.mode = sensor.config.mode.one_shot))
    return tilehal::bus_error{sensor_error::bus_failed};
  const auto ready = device.poll(tilehal::attempts{20}, sensor.config.ready = true);
  if (!ready)
    return tilehal::bus_error{ready.ok() ? sensor_error::timed_out : sensor_error::bus_failed};
  const auto result = device.read(sensor.result.temperature);
  if (!result)
    return tilehal::bus_error{sensor_error::bus_failed};
  return *result * 1000 / 128;
}
