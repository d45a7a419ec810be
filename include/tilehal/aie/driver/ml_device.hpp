#pragma once

#include <tilehal/aie/descriptor/ml.hpp>
#include <tilehal/aie/driver/tile.hpp>

namespace tilehal::inline TILEHAL_ABI::aie {

/// What every AIE-ML and AIE2P device derives from, given its five modules.
template <any_module Core, any_module Memory, any_module Pl, any_module Noc, any_module MemTile>
struct ml_array {
  /// The registers of a compute tile's core and stream switch.
  static constexpr Core core_module{};
  /// The registers of a compute tile's memory, DMA and locks.
  static constexpr Memory memory_module{};
  /// The registers that every shim has.
  static constexpr Pl pl_module{};
  /// The registers of a shim's DMA and locks, in the columns that have them.
  static constexpr Noc noc_module{};
  /// The registers of a mem tile.
  static constexpr MemTile mem_tile_module{};

  /// The enum of the core module's events.
  using core_event = event_of<Core>;
  /// The enum of the memory module's events.
  using memory_event = event_of<Memory>;
  /// The enum of the PL module's events.
  using pl_event = event_of<Pl>;
  /// The enum of a mem tile's events.
  using mem_tile_event = event_of<MemTile>;
  /// The enum of the lengths of a shim's bursts to host memory.
  using burst_length = value_of<decltype(noc_module.dma_bd_4.burst_length)>;

  /// A compute tile's buffer descriptor.
  using descriptor = ml_descriptor<layout_of<Memory>>;
  /// A mem tile's buffer descriptor.
  using mem_descriptor = ml_mem_descriptor<layout_of<MemTile>>;
  /// A shim's buffer descriptor.
  using shim_descriptor = ml_shim_descriptor<layout_of<Noc>, burst_length>;

  /// Which ports a compute tile's switch can join.
  static constexpr route_rule compute_routes = routes::compute_tile;
  /// Which ports a shim's switch can join.
  static constexpr route_rule shim_routes = routes::shim_tile;
};

}
