#pragma once

#include <tilehal/core/access_kind.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::detail {

/// What reads and writes do to each bit of one bus word, as masks over its cell.
struct word_behaviour {
  /// What writing one value to a bit does: it becomes `(old & keep) ^ flip`.
  struct effect {
    std::uint64_t keep = ~std::uint64_t{0};
    std::uint64_t flip = 0;

    friend bool operator==(const effect&, const effect&) = default;
  };

  std::uint64_t hidden = 0; ///< write-only bits, which read as 0
  std::uint64_t once = 0;
  effect on_read, on_zero, on_one;

  friend bool operator==(const word_behaviour&, const word_behaviour&) = default;

  [[nodiscard]] TILEHAL_INLINE std::uint64_t after_read(std::uint64_t held) const {
    return (held & on_read.keep) ^ on_read.flip;
  }

  [[nodiscard]] TILEHAL_INLINE std::uint64_t after_write(std::uint64_t held,
                                                         std::uint64_t value) const {
    return (value & ((held & on_one.keep) ^ on_one.flip)) |
           (~value & ((held & on_zero.keep) ^ on_zero.flip));
  }

  void add_read(read_effect what, std::uint64_t bits) {
    if (what == read_effect::clears || what == read_effect::sets)
      force(on_read, bits, what == read_effect::sets);
  }

  /// Makes a 1 set, clear or toggle `bits`. A 0 leaves them as they are.
  void add_change(alias_kind change, std::uint64_t bits) {
    if (change == alias_kind::toggle)
      on_one.flip |= bits;
    else
      force(on_one, bits, change == alias_kind::set);
  }

  /// A store through `alias` changes only the bits that it writes as 1. On a flag, such a bit acts
  /// as a plain write of 1 does. That is inferred from how the RP2040's SDK clears flags.
  void add_alias_write(alias_kind alias, write_effect what, std::uint64_t bits) {
    if (holds_what_is_written(what))
      return add_change(alias, bits);
    const effect untouched = on_zero;
    add_write(what, bits);
    on_zero = untouched;
  }

  static bool holds_what_is_written(write_effect what) {
    return what == write_effect::stores || what == write_effect::acts ||
           what == write_effect::unknown || what == write_effect::suspect;
  }

  void add_write(write_effect what, std::uint64_t bits) {
    switch (what) {
      case write_effect::stores:
      case write_effect::unknown:
      case write_effect::suspect:
      case write_effect::acts: return force_both(bits, false, true);
      case write_effect::clears: return force_both(bits, false, false);
      case write_effect::sets: return force_both(bits, true, true);
      case write_effect::one_clears: return force(on_one, bits, false);
      case write_effect::one_sets: return force(on_one, bits, true);
      case write_effect::zero_clears: return force(on_zero, bits, false);
      case write_effect::zero_sets: return force(on_zero, bits, true);
      case write_effect::one_toggles: on_one.flip |= bits; return;
      case write_effect::zero_toggles: on_zero.flip |= bits; return;
    }
  }

private:
  static void force(effect& changed, std::uint64_t bits, bool to) {
    changed.keep &= ~bits;
    changed.flip |= to ? bits : 0;
  }
  void force_both(std::uint64_t bits, bool after_zero, bool after_one) {
    force(on_zero, bits, after_zero);
    force(on_one, bits, after_one);
  }
};

}
