#pragma once

#include <tilehal/aie/descriptor/address_pattern.hpp>
#include <tilehal/aie/descriptor/descriptor.hpp>
#include <tilehal/aie/descriptor/lock_value.hpp>

#include <cstdint>

// The members that the descriptors of AIE-ML and AIE2P share. Steps are in 32-bit words.
namespace tilehal::inline TILEHAL_ABI::aie {

/// A loop that takes `wrap` steps, and then lets the next dimension take one. With a `wrap` of 0
/// it goes on to the end of the transfer.
template <std::uint64_t MaxStep, std::uint64_t MaxWrap> struct dimension {
  number<1, MaxStep, "step"> step = 1; ///< in words
  number<0, MaxWrap, "wrap"> wrap = 0;

  friend constexpr bool operator==(const dimension&, const dimension&) = default;
};

/// The last loop, which only the descriptor's length ends.
template <std::uint64_t MaxStep> struct outer_dimension {
  number<1, MaxStep, "step"> step = 1; ///< in words

  friend constexpr bool operator==(const outer_dimension&, const outer_dimension&) = default;
};

/// Moves the address by `step` each time that the descriptor runs, and back after `wrap` runs.
/// `current` is the run to start from.
template <std::uint64_t MaxStep> struct iterating {
  number<1, MaxStep, "iteration.step"> step = 1; ///< in words
  number<1, 64, "iteration.wrap"> wrap = 1;
  number<0, 63, "iteration.current"> current = 0;

  friend constexpr bool operator==(const iterating&, const iterating&) = default;
};

/// The semaphore to acquire before the transfer. With no `id` there is none.
template <std::uint64_t Locks> struct semaphore_acquire {
  maybe<number<0, Locks - 1, "acquire.id">> id{};
  semaphore_value value = 0;

  friend constexpr bool operator==(const semaphore_acquire&, const semaphore_acquire&) = default;
};

/// The semaphore to release after the transfer. With a `value` of 0 there is none.
template <std::uint64_t Locks> struct semaphore_release {
  number<0, Locks - 1, "release.id"> id = 0;
  semaphore_value value = 0;

  friend constexpr bool operator==(const semaphore_release&, const semaphore_release&) = default;
};

/// Steps of filler that an MM2S channel sends on each side of one dimension.
template <std::uint64_t Max> struct margins {
  number<0, Max, "padding before"> before = 0;
  number<0, Max, "padding after"> after = 0;

  friend constexpr bool operator==(const margins&, const margins&) = default;
};

/// A mem tile's padding. The descriptor's length counts it. Only MM2S pads, so the memory check
/// of a padded descriptor does not hold for S2MM.
struct padding_steps {
  margins<63> d0{};
  margins<31> d1{};
  margins<15> d2{};

  friend constexpr bool operator==(const padding_steps&, const padding_steps&) = default;
};

namespace detail {

/// The loops of a descriptor with three dimensions.
TILEHAL_AIE_FOLD constexpr loop_nest three_loops(const auto& self) {
  return {{{self.d0.step, self.d0.wrap}, {self.d1.step, self.d1.wrap}, {self.d2.step}}};
}

/// Whether every word of every iteration lies below the byte address `end`.
TILEHAL_AIE_FOLD constexpr bool stays_below(const auto& self, std::uint64_t end) {
  const std::uint64_t words = self.length.units();
  const std::int64_t highest = words == 0 ? loop_nest::padding : self.pattern().highest(words - 1);
  // If `current` starts at or past `wrap`, assume that it counts up to its field's largest value.
  const auto& runs = self.iteration;
  const std::uint64_t last_run = runs.current < runs.wrap ? runs.wrap - 1 : runs.current.maximum;
  return highest == loop_nest::padding ||
         self.address + 4 * (static_cast<std::uint64_t>(highest) + last_run * runs.step) < end;
}

/// Links the word that holds the iteration.
TILEHAL_AIE_FOLD constexpr void link_iteration(auto& self, auto& link, auto runs) {
  link(self.iteration.step, runs.iteration_stepsize);
  link(self.iteration.wrap, runs.iteration_wrap);
  link(self.iteration.current, runs.iteration_current);
}

/// Links the word that holds the semaphores and the valid bit.
TILEHAL_AIE_FOLD constexpr void link_locks(auto& self, auto& link, auto locks) {
  link(self.acquire.id, locks.lock_acq_enable, locks.lock_acq_id);
  link(self.acquire.value, locks.lock_acq_value);
  link(self.release.id, locks.lock_rel_id);
  link(self.release.value, locks.lock_rel_value);
  link(self.valid, locks.valid_bd);
}

/// Links the word that holds the packet header.
TILEHAL_AIE_FOLD constexpr void link_packet(auto& self, auto& link, auto header) {
  link(self.packet.id, header.enable_packet, header.packet_id);
  link(self.packet.type, header.packet_type);
  link(self.out_of_order_id, header.out_of_order_bd_id);
}

}
}
