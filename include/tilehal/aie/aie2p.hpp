#pragma once

// First, so that the compiler's report of a mistake has a short chain of includes.
#include <tilehal/tilehal.hpp>

#include <tilehal/aie/driver/ml_device.hpp>
#include <tilehal/devices/aie2p.hpp>

#include <cstdint>

// The driver layer for AIE2P.
namespace tilehal::inline TILEHAL_ABI::aie {

/// The NPU of Strix and Krackan: 8 columns, with mem tiles in row 1 and compute tiles in 2 to 5.
struct npu2 : ml_array<decltype(::aie2p::core_module), decltype(::aie2p::memory_module),
                       decltype(::aie2p::pl_module), decltype(::aie2p::noc_module),
                       decltype(::aie2p::mem_tile_module)> {
  /// The kind of array that this device is.
  static constexpr device_generation generation = device_generation::aie2p;

  std::uint64_t base; ///< the address of tile (0, 0), which the platform gives

  constexpr explicit npu2(std::uint64_t address) : base{address} {}
};

}
