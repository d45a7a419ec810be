#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>
#include <optional>

namespace tilehal::inline TILEHAL_ABI {

/// The behaviour of a device beyond its description. `mock::attach` shows it every access that
/// the mock accepts, and nothing else. It may call the mock's `peek` and `poke`.
class device_model {
public:
  virtual ~device_model() = default;

  /// Called after the mock has applied a write. `value` is the word as it was on the bus.
  virtual void on_write(std::uint64_t /*address*/, std::uint64_t /*value*/, unsigned /*bits*/) {}

  /// Called before the mock answers a read. If it returns a value, the read gives that instead.
  virtual std::optional<std::uint64_t> on_read(std::uint64_t /*address*/, unsigned /*bits*/) {
    return std::nullopt;
  }

protected:
  device_model() = default;
  device_model(const device_model&) = default;
  device_model& operator=(const device_model&) = default;
};

}
