#pragma once

#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/core_dump.hpp>
#include <tilehal/aie/stalls/chains.hpp>

#include <cstdint>
#include <memory>
#include <type_traits>

// For a host: unlike the driver layer, this needs a heap.
namespace tilehal::inline TILEHAL_ABI::aie {

/// Which tiles `stalls` reads.
template <device Device> struct stall_options {
  column_of<Device> first_column = 0;
  column_of<Device> last_column = column_of<Device>::maximum;
  /// The bus is a copy of the registers, such as a file, so tiles are read even if their clock gate
  /// reads as shut. On hardware, such a read can hang the bus.
  bool is_saved = false;
};

namespace detail {

template <class Bus> stall_report stalls_on(Bus& bus, stall_source source) {
  Bus* pointer = std::addressof(bus);
  source.bus = static_cast<void*>(&pointer);
  source.load = [](void* erased, std::uint64_t address) -> std::uint32_t {
    return (*static_cast<Bus**>(erased))->template read<std::uint32_t>(address);
  };
  return stall_finder{source}.report();
}

}

/// Says what each held-up channel and core of `chip` waits for, and follows locks, descriptors and
/// routes to the first cause. It only reads, and no register whose read has an effect. On an array
/// that is still moving, each register is seen at a different time.
template <readable_bus Bus, device Device>
  requires(!std::is_same_v<std::remove_const_t<Bus>, core_dump>)
[[nodiscard]] stall_report stalls(Bus& bus, const Device& chip,
                                  std::type_identity_t<stall_options<Device>> options = {}) {
  require(options.first_column <= options.last_column, "stalls",
          "the first column is past the last");
  const auto modules = modules_of(chip);
  array_grid grid = grid_of(chip);
  grid.columns = options.last_column + 1;
  return detail::stalls_on(
      bus, {{modules.data(), modules.size()}, grid, options.first_column, options.is_saved});
}

/// Says what each held-up channel and core in a core dump waits for, and why. `chip` gives the
/// registers, and the dump its own columns and rows.
template <device Device>
[[nodiscard]] stall_report stalls(const core_dump& dump, const Device& chip) {
  require(dump.generation() == register_generation(Device::generation), "stalls",
          "the dump was opened for another generation than the device's");
  const auto modules = modules_of(chip);
  return detail::stalls_on(dump, {{modules.data(), modules.size()}, dump.grid(), 0, true, true});
}

}
