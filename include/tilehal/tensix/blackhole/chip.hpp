#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/devices/blackhole/config.hpp>
#include <tilehal/devices/blackhole/l1.hpp>
#include <tilehal/devices/blackhole/thread.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Names the chip Blackhole A0, and holds its facts.
struct blackhole_a0 {
  /// The chip's name, for messages.
  static constexpr const char* name = "Blackhole";
  /// The chip's PCI device id, above its vendor id.
  static constexpr std::uint32_t pci_id = 0xB140'1E52;
  /// How many bytes of L1 a tile has.
  static constexpr std::uint32_t l1_bytes = 1536 * 1024;

  /// A tile's L1, as core T0 sees it.
  static constexpr auto l1 = blackhole::l1;
  /// The coprocessor's configuration words, as core T0 sees them.
  static constexpr auto cfg = blackhole::config;
  /// The coprocessor's instructions, as registers that core T0 writes.
  static constexpr auto op = blackhole::thread;

  /// Whether the last unpack to Dst must be followed by one to SrcA, for silicon bug TEN-3868. This
  /// chip has the bug, but not in the instruction that clears a bank and hands it over
  /// (tt-isa-documentation, SrcASrcB.md). The engine hands an empty bank over in no other way.
  static constexpr bool must_unpack_after_dst = false;

  /// Whether the packer writes zeros past a run that ends inside one of its groups.
  static constexpr bool pads_packed_runs = true;
  /// Whether a core caches L1, so that it needs a `fence` before it reads what others wrote there.
  static constexpr bool caches_l1 = true;
  /// Whether Dst is set to 32 bits while MOVA2D writes low halves.
  static constexpr bool moves_low_halves_to_wide_dst = false;
};

}
