#pragma once

#include <tilehal/aie/array/device.hpp>

#include <cstdint>
#include <type_traits>

// A column's clock enters at its shim, which is never gated. On AIE1, each tile then passes it to
// the one above. These functions keep no record of which tiles are in use, so none of them turns a
// clock off unless that is its whole job.
namespace tilehal::inline TILEHAL_ABI::aie {

/// Where a device has a tile that can be gated: anywhere above row 0.
template <device Device>
using gated_position = grid_tile<detail::numbers_of(spec_of(Device::core_module).where.columns),
                                 axis{1, spec_of(Device::core_module).where.rows.last}>;

namespace detail {

template <class Bus, class Device>
constexpr void set_column_clock(Bus& bus, const Device& chip, shim_position<Device> shim, bool on) {
  const auto registers = open(bus, placed(chip, chip.pl_module), shim);
  if constexpr (ml_device<Device>)
    registers.modify(Device::pl_module.column_clock_control.clock_buffer_enable = on);
  else
    registers.modify(Device::pl_module.tile_clock_control.clock_buffer_enable = on);
}

template <class Bus, class Device>
constexpr void pass_clock_up(Bus& bus, const Device& chip, compute_position<Device> from, bool on) {
  open(bus, placed(chip, chip.core_module), from)
      .modify(Device::core_module.tile_clock_control.next_tile_clock_enable = on);
}

}

/// Turns on the clock of `tile`, which is off after boot. It opens the column's gate, and on AIE1
/// those of the tiles below. The gates of the tile's own modules are open after a reset, and are
/// left alone.
template <backend Bus, device Device>
constexpr void ungate_clock(Bus& bus, const Device& chip,
                            std::type_identity_t<gated_position<Device>> tile) {
  detail::set_column_clock(bus, chip, {tile.column, 0}, true);
  if constexpr (!ml_device<Device>)
    for (std::uint32_t row = 1; row < tile.row; ++row)
      detail::pass_clock_up(bus, chip, {tile.column, checked(row)}, true);
}

/// On AIE1, stops the clock of every tile above `tile`. The clock of `tile` itself must be on.
template <backend Bus, device Device>
  requires(!ml_device<Device>)
constexpr void gate_clocks_above(Bus& bus, const Device& chip,
                                 std::type_identity_t<compute_position<Device>> tile) {
  detail::pass_clock_up(bus, chip, tile, false);
}

/// Stops the clock of every tile above `shim`.
template <backend Bus, device Device>
constexpr void gate_column(Bus& bus, const Device& chip,
                           std::type_identity_t<shim_position<Device>> shim) {
  detail::set_column_clock(bus, chip, shim, false);
}

}
