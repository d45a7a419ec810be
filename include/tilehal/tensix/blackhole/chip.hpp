#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/devices/blackhole/config.hpp>
#include <tilehal/devices/blackhole/l1.hpp>
#include <tilehal/devices/blackhole/thread.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Names the chip Blackhole A0, and holds its facts. `wormhole_b0` explains each member.
struct blackhole_a0 {
  static constexpr const char* name = "Blackhole";
  static constexpr std::uint32_t pci_id = 0xB140'1E52;
  static constexpr std::uint32_t l1_bytes = 1536 * 1024;

  static constexpr auto l1 = blackhole::l1;
  static constexpr auto cfg = blackhole::config;
  static constexpr auto op = blackhole::thread;

  /// This chip has TEN-3868 too, but not in the instruction that clears a bank and hands it over
  /// (tt-isa-documentation, SrcASrcB.md). The engine hands an empty bank over in no other way.
  static constexpr bool must_unpack_after_dst = false;

  static constexpr bool pads_packed_runs = true;
  static constexpr bool caches_l1 = true;
  static constexpr bool moves_low_halves_to_wide_dst = false;
};

}
