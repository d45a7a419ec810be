#pragma once

#include <tilehal/aie/model/tile.hpp>

#include <cstdint>
#include <string>

// AIE1's locks and AIE-ML's semaphores, for the DMA and the host alike.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

inline constexpr unsigned aie1_lock_0_acquired = 44; ///< each lock has two events: acquire, release

/// AIE1 needs the lock free, and at `value` if one is given. AIE-ML takes a negative value from a
/// count at least that large, and otherwise needs an equal count (which stays, by inference).
inline bool can_acquire(const tile& owner, unsigned id, int value) {
  const lock& which = owner.locks[id];
  if (owner.kind->is_aie1)
    return !which.held && (value == any_value || value == which.value);
  return value < 0 ? which.value >= -value : which.value == value;
}

inline bool acquire(tile& owner, unsigned id, int value) {
  if (!can_acquire(owner, id, value))
    return false;
  if (owner.kind->is_aie1) {
    owner.locks[id].held = true;
    owner.memory_counters.raise(aie1_lock_0_acquired + 2 * id);
  } else if (value < 0) {
    owner.locks[id].value += value;
  }
  return true;
}

/// An AIE1 lock need not be held: AMD's tests release locks to give them their first value.
inline void release(tile& owner, unsigned id, int value) {
  lock& which = owner.locks[id];
  if (owner.kind->is_aie1) {
    which = {.held = false, .value = value == any_value ? which.value : value};
    owner.memory_counters.raise(aie1_lock_0_acquired + 2 * id + 1);
    return;
  }
  const int sum = which.value + value;
  if (sum < 0 || sum > 63)
    refuse(owner.name(), {"a release that takes lock ", id, " to ", sum});
  which.value = sum;
}

/// The size of the address window in which each read is a lock request.
inline std::uint32_t lock_request_bytes(const tile_kind& kind) {
  return kind.locks * (kind.is_aie1 ? 0x80 : 0x400);
}

/// Carries out the request that a read at `offset` in that window makes. Returns whether it is
/// granted.
inline bool request_lock(tile& owner, std::uint32_t offset) {
  const bool aie1 = owner.kind->is_aie1;
  const unsigned id = offset >> (aie1 ? 7 : 10);
  const int aie1_value = bit(offset, 5) ? int{bit(offset, 4)} : any_value;
  const int value = aie1 ? aie1_value : signed7(offset, 2);
  if (bit(offset, aie1 ? 6 : 9))
    return acquire(owner, id, value);
  release(owner, id, value);
  return true;
}

/// AIE1's All_Lock_State_Value.
inline std::uint32_t all_locks(const tile& owner) {
  std::uint32_t word = 0;
  for (unsigned id = 0; id < owner.kind->locks; ++id)
    word |= flag(owner.locks[id].held, 2 * id) | flag(owner.locks[id].value != 0, 2 * id + 1);
  return word;
}

}
