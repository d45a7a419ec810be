#pragma once

// First, so that the compiler's report of a mistake has a short chain of includes.
#include <tilehal/tilehal.hpp>

#include <tilehal/aie/descriptor/aie1.hpp>
#include <tilehal/aie/driver/tile.hpp>
#include <tilehal/devices/aie1.hpp>

// The driver layer for the first AI Engine generation.
namespace tilehal::inline TILEHAL_ABI::aie {

/// The Versal VC1902: 50 columns, with compute tiles in rows 1 to 8.
struct vc1902 {
  static constexpr device_generation generation = device_generation::aie1;

  static constexpr auto core_module = ::aie1::aie_core_module;
  static constexpr auto memory_module = ::aie1::aie_memory_module;
  static constexpr auto pl_module = ::aie1::aie_pl_module;
  static constexpr auto noc_module = ::aie1::aie_noc_module;

  using descriptor = aie1_descriptor;
  using shim_descriptor = aie1_shim_descriptor;

  using core_event = ::aie1::Enums::core_event;
  using memory_event = ::aie1::Enums::memory_event;
  using pl_event = ::aie1::Enums::pl_event;
  using burst_length = ::aie1::Enums::burst_length;
  using fifo_mode = ::aie1::Enums::fifo_mode;

  static constexpr route_rule compute_routes = routes::any;
  static constexpr route_rule shim_routes = routes::any;
};

}
