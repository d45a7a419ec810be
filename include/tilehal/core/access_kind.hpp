#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// What a write does to a field's bits.
enum class write_effect : std::uint8_t {
  stores,
  one_clears,
  one_sets,
  one_toggles,
  zero_clears,
  zero_sets,
  zero_toggles,
  clears,  ///< any write clears the field
  sets,    ///< any write sets the field
  acts,    ///< any write stores, and also starts something, as a write to a queue does
  unknown, ///< the description does not say, so no value is known to be harmless
  suspect, ///< the field looks like a flag that its description does not mark
};

/// What a read does besides giving the value.
enum class read_effect : std::uint8_t {
  none,
  clears,
  sets,
  modifies, ///< the field changes in some other way
  external, ///< something else changes: a FIFO advances, a lock is taken
  suspect,  ///< the register looks like received data, which a read may take away
};

/// What a store to an alias, or to a set, clear or toggle register, does to the bits of the
/// register that it serves. Only bits that are written as 1 are changed.
enum class alias_kind : std::uint8_t { none, set, clear, toggle };

/// How software may use a field.
struct access_kind {
  bool readable = true;
  bool writable = true;
  write_effect on_write = write_effect::stores;
  read_effect on_read = read_effect::none;
  bool once = false;         ///< only the first write after a reset counts
  bool single_pulse = false; ///< writing 1 fires it, and the hardware clears it again

  friend constexpr bool operator==(const access_kind&, const access_kind&) = default;
};

/// Whether writing 0 leaves the field as it is.
constexpr bool spared_by_zero(access_kind access) {
  return access.on_write == write_effect::one_clears || access.on_write == write_effect::one_sets ||
         access.on_write == write_effect::one_toggles ||
         (access.single_pulse && access.on_write == write_effect::stores);
}

/// Whether writing all ones leaves the field as it is.
constexpr bool spared_by_one(access_kind access) {
  return access.on_write == write_effect::zero_clears ||
         access.on_write == write_effect::zero_sets ||
         access.on_write == write_effect::zero_toggles;
}

}
