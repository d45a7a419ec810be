#pragma once

#include <tilehal/aie/array/generation.hpp>
#include <tilehal/aie/array/grid.hpp>
#include <tilehal/aie/array/layout.hpp>
#include <tilehal/aie/array/ports.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::aie {

/// An AI Engine array: a type that has its modules, each on its own grid, and its generation's
/// descriptors, events and routes. An NPU's object also holds its `base`.
template <class T>
concept device = any_module<decltype(T::core_module)> && any_module<decltype(T::memory_module)> &&
                 any_module<decltype(T::pl_module)> && any_module<decltype(T::noc_module)> &&
                 requires { typename T::descriptor; };

/// A device with mem tiles: AIE-ML or AIE2P.
template <class T>
concept ml_device = device<T> && any_module<decltype(T::mem_tile_module)>;

/// The position of a compute tile: `{.column = 3, .row = 2}`, `checked(coord)`, or one of
/// `tiles(module)`.
template <device Device> using compute_position = tile_of<decltype(Device::core_module)>;
/// The position of a mem tile: `{.column = 3, .row = 1}`, `checked(coord)`, or one of
/// `tiles(module)`.
template <ml_device Device> using mem_position = tile_of<decltype(Device::mem_tile_module)>;
/// The position of a shim: `{.column = 3, .row = 0}`, `checked(coord)`, or one of `tiles(module)`.
template <device Device> using shim_position = tile_of<decltype(Device::pl_module)>;
/// The position of a shim that has a NoC module: `{.column = 2, .row = 0}`, `checked(coord)`, or
/// one of `tiles(module)`.
template <device Device> using noc_position = tile_of<decltype(Device::noc_module)>;

/// One of a device's modules at the device's address, for `open` and `address`.
template <device Device, any_module M>
[[nodiscard]] TILEHAL_INLINE constexpr auto placed([[maybe_unused]] const Device& chip, M module) {
  if constexpr (requires { chip.base; })
    return based(module, chip.base);
  else
    return module;
}

/// Where all of a device's tiles lie.
template <device Device> [[nodiscard]] constexpr array_grid grid_of(const Device& chip) {
  const placement cores = spec_of(placed(chip, chip.core_module)).where;
  return {cores.address,          cores.columns.stride, cores.rows.stride,
          cores.columns.last + 1, cores.rows.last + 1,  cores.rows.first - 1};
}

/// The number of one of a device's columns.
template <device Device>
using column_of = number<0, spec_of(Device::core_module).where.columns.last, "column">;

/// The first column that a device's platform gives to a partition.
template <device Device> inline constexpr std::uint32_t first_partition_column = 0;

/// The tables of a device's modules, so that a mock, a trace or `name_at` takes the device.
template <device Device> [[nodiscard]] constexpr auto modules_of(const Device& chip) {
  const auto list = [&](auto... modules) {
    return module_list<sizeof...(modules)>{{spec_of(placed(chip, modules))...}};
  };
  if constexpr (ml_device<Device>)
    return list(chip.core_module, chip.memory_module, chip.pl_module, chip.noc_module,
                chip.mem_tile_module);
  else
    return list(chip.core_module, chip.memory_module, chip.pl_module, chip.noc_module);
}

}
