#pragma once

#include <tilehal/aie/descriptor/ml.hpp>
#include <tilehal/aie/driver/tile.hpp>

namespace tilehal::inline TILEHAL_ABI::aie {

/// What every AIE-ML and AIE2P device derives from, given its five modules.
template <any_module Core, any_module Memory, any_module Pl, any_module Noc, any_module MemTile>
struct ml_array {
  static constexpr Core core_module{};
  static constexpr Memory memory_module{};
  static constexpr Pl pl_module{};
  static constexpr Noc noc_module{};
  static constexpr MemTile mem_tile_module{};

  using core_event = event_of<Core>;
  using memory_event = event_of<Memory>;
  using pl_event = event_of<Pl>;
  using mem_tile_event = event_of<MemTile>;
  using burst_length = value_of<decltype(noc_module.dma_bd_4.burst_length)>;

  using descriptor = ml_descriptor<layout_of<Memory>>;
  using mem_descriptor = ml_mem_descriptor<layout_of<MemTile>>;
  using shim_descriptor = ml_shim_descriptor<layout_of<Noc>, burst_length>;

  static constexpr route_rule compute_routes = routes::compute_tile;
  static constexpr route_rule shim_routes = routes::shim_tile;
};

}
