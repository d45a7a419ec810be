#pragma once

#include "library/access/parts_fixture.hpp"

#include <tilehal/access/fallible.hpp>

inline constexpr auto s = parts::sensor;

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
