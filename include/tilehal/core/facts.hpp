#pragma once

#include <tilehal/core/mistake.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// All that a call needs to know of a register and its fields. The generator works these facts out
// from the tables, by <tilehal/core/derive_facts.hpp>, so that compiling a call walks no table.
namespace tilehal::inline TILEHAL_ABI::detail {

/// How a register lies on the bus.
struct register_shape {
  std::uint8_t word_bits = 32;
  std::uint8_t words = 1;
  bool word_addressed = false; ///< `node_spec` explains this and the rest
  bool high_first = false;
  bool big_endian = false;
  bool counter = false;
  bool shadowed = false;
  std::uint32_t mode = 0;

  /// How many addresses one word takes.
  [[nodiscard]] constexpr unsigned word_step() const { return word_addressed ? 1 : word_bits / 8u; }

  /// Where a word lies within the register. Word 0 is the least significant.
  [[nodiscard]] constexpr unsigned word_offset(unsigned word) const {
    return (high_first ? words - 1u - word : word) * word_step();
  }

  /// The word that access number `step` moves. The least significant goes first, but a big-endian
  /// register goes in order of address.
  [[nodiscard]] constexpr unsigned word_at_step(unsigned step) const {
    return big_endian ? words - 1u - step : step;
  }

  /// The shape of any one of its words.
  [[nodiscard]] constexpr register_shape one_word() const {
    return {.word_bits = word_bits, .big_endian = big_endian, .shadowed = shadowed};
  }

  /// This shape, for a register with another mode.
  [[nodiscard]] constexpr register_shape with_mode(std::uint32_t other) const {
    register_shape changed = *this;
    changed.mode = other;
    return changed;
  }

  /// Whether the bytes of a word are in the opposite order to this processor's.
  [[nodiscard]] constexpr bool swaps_bytes() const {
    return big_endian && word_bits > 8 && __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__;
  }

  friend constexpr bool operator==(const register_shape&, const register_shape&) = default;
};

/// An address at which one store sets, clears or toggles some bits of a register.
template <class Bits> struct alias_route {
  Bits bits;              ///< the bits that it can change; 0 if there is no such address
  std::uint64_t distance; ///< from the register; it wraps around for a lower address
  std::uint32_t mode;     ///< of the register that lies there
  bool blocked;           ///< the description puts another register there
};

/// A register's bits, grouped by what a store must do to leave them unchanged. No member has a
/// default initialiser, since a compiler would store one for each member of each register.
template <class Bits> struct register_masks {
  Bits reset;         ///< what `write` gives the bits that it does not name
  Bits settings;      ///< bits of ordinary fields that a call may name
  Bits reserved;      ///< the other bits whose value must be written back
  Bits withheld;      ///< those of them that hold a setting which no call may name
  Bits zeros;         ///< flags that a write of 0 leaves as they are
  Bits ones;          ///< flags that a write of 1 leaves as they are
  Bits clearable;     ///< the flags that the opposite value clears
  Bits suspects;      ///< bits that may be flags
  Bits always;        ///< bits that have the same value in every store
  Bits always_value;  ///< that value
  Bits unreadable;    ///< bits that must be written back, but cannot be read
  Bits harmed;        ///< bits that every write may change
  Bits unknown;       ///< harmed bits for which the effect of a write is not described
  Bits disputed;      ///< bits whose fields disagree on which value spares them
  Bits read_effects;  ///< fields whose read has a side effect
  Bits read_suspects; ///< fields whose read may have one
  Bits reset_unknown; ///< writable fields whose reset value is not described
  Bits reset_varies;  ///< bits whose reset value differs among the members of a family or a fold
  alias_route<Bits> set, clear, toggle;
  bool write_only; ///< no field can be read
  bool read_only;  ///< no field may be named in a write
  bool shared;     ///< it has fields that only some members of a family or a fold have
};

/// The facts of a register, a window or a cluster.
struct register_facts {
  const char* names;    ///< its name and then those of its fields, each ended by a null
  std::uint64_t offset; ///< from its cluster or module
  register_masks<std::uint64_t> masks;
  register_shape shape; ///< a cluster has no words
  array_spec array;
  std::uint64_t window;        ///< the bytes of a memory window
  std::uint32_t first_special; ///< where its fields start in the layout's `special_fields`
  std::uint32_t wide_masks;    ///< if it has over 64 bits, its row in the layout's `wide_masks`
};

/// The facts of a field. A field's type carries them, packed into one number: its *code*.
struct field_facts {
  /// The most fields that one register of a generated header may have.
  static constexpr unsigned most_fields = 0xFFF;

  unsigned lsb = 0;
  unsigned bits = 1;
  unsigned index = 0; ///< among its register's fields
  /// An array, or a field that limits its values, needs its whole `field_spec`. For those, this is
  /// 1 + its index among the register's special fields. For all others it is 0.
  unsigned special = 0;
  mistake on_write = mistake::none; ///< of naming it in a store
  mistake on_read = mistake::none;  ///< of reading it alone
  mistake on_bits = mistake::none;  ///< of giving it to `set_bits`, `clear_bits` or `toggle_bits`
  mistake on_state = mistake::none; ///< of storing one of the enumerators that a read gives
  bool is_signed = false;
  bool minus_one = false;
  bool msb0 = false;
  bool limited = false;  ///< it has a range, an `always` value, or takes only its enumerators
  bool patterns = false; ///< one of its enumerators stands for several values that are read
  bool runs_on = false;  ///< it is an array that continues through an array of registers

  /// The bits of a code that decide what values a field takes and gives.
  static constexpr std::uint64_t value_bits = 0x1F00'0000'0000'FF00;

  [[nodiscard]] constexpr std::uint64_t code() const {
    const auto at = [](auto value, unsigned shift) {
      return static_cast<std::uint64_t>(value) << shift;
    };
    return lsb | at(bits - 1, 8) | at(index, 16) | at(on_write, 28) | at(on_read, 32) |
           at(on_bits, 36) | at(on_state, 40) | at(special, 44) | at(is_signed, 56) |
           at(minus_one, 57) | at(msb0, 58) | at(limited, 59) | at(patterns, 60) | at(runs_on, 61);
  }
};

/// The facts that `Code` holds.
template <std::uint64_t Code>
inline constexpr field_facts decoded{.lsb = Code & 0xFF,
                                     .bits = (Code >> 8 & 0xFF) + 1,
                                     .index = Code >> 16 & 0xFFF,
                                     .special = Code >> 44 & 0xFFF,
                                     .on_write = mistake{Code >> 28 & 0xF},
                                     .on_read = mistake{Code >> 32 & 0xF},
                                     .on_bits = mistake{Code >> 36 & 0xF},
                                     .on_state = mistake{Code >> 40 & 0xF},
                                     .is_signed = Code >> 56 & 1,
                                     .minus_one = Code >> 57 & 1,
                                     .msb0 = Code >> 58 & 1,
                                     .limited = Code >> 59 & 1,
                                     .patterns = Code >> 60 & 1,
                                     .runs_on = Code >> 61 & 1};

/// The addresses that a layout's registers take, as offsets from its module.
struct layout_extent {
  std::uint64_t first;
  std::uint64_t last;      ///< the last byte that a handle can reach, through an alias too
  std::uint64_t alignment; ///< the most addresses that one bus word takes
};

}
