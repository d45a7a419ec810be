#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/devices/wormhole/config.hpp>
#include <tilehal/devices/wormhole/l1.hpp>
#include <tilehal/devices/wormhole/thread.hpp>
#include <tilehal/tensix/wormhole/load_guard.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Names the chip Wormhole B0, and holds its facts.
struct wormhole_b0 {
  /// The chip's name, for messages.
  static constexpr const char* name = "Wormhole";
  /// The chip's PCI device id, above its vendor id.
  static constexpr std::uint32_t pci_id = 0x401E'1E52;
  /// How many bytes of L1 a tile has.
  static constexpr std::uint32_t l1_bytes = 1464 * 1024;

  /// A tile's L1, as core T0 sees it.
  static constexpr auto l1 = wormhole::l1;
  /// The coprocessor's configuration words, as core T0 sees them.
  static constexpr auto cfg = wormhole::config;
  /// The coprocessor's instructions, as registers that core T0 writes.
  static constexpr auto op = wormhole::thread;

  /// Whether the last unpack to Dst must be followed by one to SrcA, for silicon bug TEN-3868.
  static constexpr bool must_unpack_after_dst = true;

  /// Whether the packer writes zeros past a run that ends inside one of its groups.
  static constexpr bool pads_packed_runs = false;

  /// Whether a core caches L1, so that it needs a `fence` before it reads what others wrote there.
  static constexpr bool caches_l1 = false;
  /// Whether Dst is set to 32 bits while MOVA2D writes low halves. This follows the vendor's code.
  static constexpr bool moves_low_halves_to_wide_dst = true;
};

}
