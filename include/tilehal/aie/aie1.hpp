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
  /// The kind of array that this device is.
  static constexpr device_generation generation = device_generation::aie1;

  /// The registers of a compute tile's core and stream switch.
  static constexpr auto core_module = ::aie1::aie_core_module;
  /// The registers of a compute tile's memory, DMA and locks.
  static constexpr auto memory_module = ::aie1::aie_memory_module;
  /// The registers that every shim has.
  static constexpr auto pl_module = ::aie1::aie_pl_module;
  /// The registers of a shim's DMA and locks, in the columns that have them.
  static constexpr auto noc_module = ::aie1::aie_noc_module;

  /// A compute tile's buffer descriptor.
  using descriptor = aie1_descriptor;
  /// A shim's buffer descriptor.
  using shim_descriptor = aie1_shim_descriptor;

  /// The enum of the core module's events.
  using core_event = ::aie1::Enums::core_event;
  /// The enum of the memory module's events.
  using memory_event = ::aie1::Enums::memory_event;
  /// The enum of the PL module's events.
  using pl_event = ::aie1::Enums::pl_event;
  /// The enum of the lengths of a shim's bursts to host memory.
  using burst_length = ::aie1::Enums::burst_length;
  /// The enum of the FIFO modes of a compute tile's descriptor.
  using fifo_mode = ::aie1::Enums::fifo_mode;

  /// Which ports a compute tile's switch can join.
  static constexpr route_rule compute_routes = routes::any;
  /// Which ports a shim's switch can join.
  static constexpr route_rule shim_routes = routes::any;
};

}
