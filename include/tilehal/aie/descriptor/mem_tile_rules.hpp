#pragma once

#include <tilehal/aie/array/quantity.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>

// What a mem tile's DMA cannot reach. A channel that tries stops with an error bit in its status.
// The halves are from mlir-aie's target model, and the neighbours from AMD's manual AM020.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Even channels own descriptors 0 to 23, and odd channels own 24 to 47.
inline constexpr std::uint32_t descriptors_in_half = 24;

/// Only channels 0 to 3 reach a neighbour's memory and locks.
inline constexpr std::uint32_t channels_to_neighbours = 4;

/// A set of a mem tile's two neighbours, such as those that exist, or those that are used.
struct neighbours {
  bool west = false;
  bool east = false;
};

/// The neighbours that a tile in `column` has, in a grid of `columns`.
TILEHAL_AIE_FOLD constexpr neighbours neighbours_in(std::int64_t column, std::int64_t columns) {
  return {column > 0, column + 1 < columns};
}

/// The neighbours whose memory or locks the descriptor uses. Addresses and lock numbers have three
/// equal ranges: the west neighbour's, the tile's own, and the east neighbour's.
template <class Descriptor>
TILEHAL_AIE_FOLD constexpr neighbours neighbours_used(const Descriptor& used) {
  constexpr std::uint32_t own = 1;
  const std::uint64_t memory = used.length == 0 ? own : used.address / Descriptor::memory_bytes;
  const std::uint32_t acquired =
      used.acquire.id.has_value() ? *used.acquire.id / Descriptor::own_locks : own;
  const std::uint32_t released =
      used.release.value != 0 ? used.release.id / Descriptor::own_locks : own;
  return {.west = memory < own || acquired < own || released<own, .east = memory> own ||
                  acquired > own || released > own};
}

TILEHAL_AIE_FOLD constexpr void require_channel_owns(std::uint32_t channel, std::uint32_t id) {
  require(id / descriptors_in_half == channel % 2, "descriptor",
          "a mem tile's even channels take 0..23, and its odd channels 24..47");
}

/// Fails if no channel could run `value` as descriptor `id`, in a tile that has `existing`.
TILEHAL_AIE_FOLD constexpr void require_in_reach(std::uint32_t id, const auto& value,
                                                 neighbours existing) {
  if (!value.valid)
    return;
  require(!value.next.has_value() || *value.next / descriptors_in_half == id / descriptors_in_half,
          "next", "a mem tile's chain cannot cross between descriptors 0..23 and 24..47");
  const neighbours used = neighbours_used(value);
  require(!used.west || existing.west, "descriptor",
          "it uses the west neighbour's memory or locks, and this column is the first");
  require(!used.east || existing.east, "descriptor",
          "it uses the east neighbour's memory or locks, and this column is the last");
}

/// Fails if `channel` could not run the chain that starts at descriptor `id`. `read(id)` gives a
/// descriptor, and one that is not valid ends the check.
constexpr void require_runnable(std::uint32_t channel, std::uint32_t id, neighbours existing,
                                auto read) {
  require_channel_owns(channel, id);
  // A chain may be a loop. After this many steps it has shown all of its descriptors.
  for (std::uint32_t step = 0; step < descriptors_in_half; ++step) {
    const auto value = read(id);
    if (!value.valid)
      return;
    require_in_reach(id, value, existing);
    const neighbours used = neighbours_used(value);
    require(channel < channels_to_neighbours || !(used.west || used.east), "descriptor",
            "a mem tile's channels 4 and 5 cannot use a neighbour's memory or locks");
    if (!value.next.has_value())
      return;
    id = *value.next;
  }
}

}
