#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/devices/blackhole/config.hpp>
#include <tilehal/devices/blackhole/l1.hpp>
#include <tilehal/devices/blackhole/thread.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Blackhole A0. Its members mean what those of `wormhole_b0` do.
struct blackhole_a0 {
  static constexpr const char* name = "Blackhole";
  static constexpr std::uint32_t pci_id = 0xB140'1E52;
  static constexpr std::uint32_t l1_bytes = 1536 * 1024;

  static constexpr auto l1 = blackhole::l1;
  static constexpr auto cfg = blackhole::config;
  static constexpr auto op = blackhole::thread;

  /// Inferred: the vendor's code for this chip has no workaround.
  static constexpr bool has_ten_3868 = false;

  static constexpr bool caches_l1 = true;
  static constexpr bool moves_low_halves_to_wide_dst = false;
};

}
