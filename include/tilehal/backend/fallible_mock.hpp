#pragma once

#include <tilehal/access/fallible.hpp>
#include <tilehal/backend/mock.hpp>

#include <concepts>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// A mock of a device behind a bus that can fail, such as I2C. Its accesses give a `bus_result`,
/// so a driver's calls on it return an `Error` as they do on the real bus. An access that the
/// description does not allow is still a failure, since it is a mistake in the driver.
template <std::semiregular Error> class fallible_mock : public mock {
public:
  using mock::mock;

  /// Reads a word as the description says, or gives the error that `fail_access` planned.
  template <std::unsigned_integral T> bus_result<T, Error> read(std::uint64_t address) {
    if (take_planned_failure())
      return bus_error{error_};
    return mock::read<T>(address);
  }

  /// Writes a word as the description says, or gives the error that `fail_access` planned.
  template <std::unsigned_integral T>
  bus_result<void, Error> write(std::uint64_t address, T value) {
    if (take_planned_failure())
      return bus_error{error_};
    mock::write<T>(address, value);
    return {};
  }

  /// Makes the `nth` access from now return `error`, and have no effect. The next access is
  /// number 1.
  void fail_access(std::uint64_t nth, Error error) {
    mock::fail_access(nth);
    error_ = error;
  }

private:
  Error error_{};
};

}
