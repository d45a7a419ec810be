#pragma once

#include <tilehal/backend/lookup/register_site.hpp>
#include <tilehal/backend/mock/word_behaviour.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The storage for eight aligned bytes of a mock, shared by all the registers that cover them. For
/// a word-addressed register, it holds one word.
struct cell {
  std::uint64_t held = 0;
  std::uint64_t reset = 0;
  std::uint64_t spent = 0; ///< write-once bits that have had their write
  std::uint64_t used = 0;  ///< bits that an access or a `poke` has reached since the last reset
};

/// Where a word lies in its cell, and how it behaves. Words that are alike share one.
struct word_shape {
  unsigned shift = 0;
  std::uint64_t all = 0; ///< a mask as wide as the word
  bool reversed = false; ///< the bus carries the register's bytes in the other order
  bool alias = false;    ///< it is reached through an alias, which cannot be read
  bool shadowed = false;
  bool special = false; ///< an alias, shadowed, or with a `write_mode`: it takes the slow path
  /// If not 0, a write goes to the register with this mode, whose bits are not those that are read.
  std::uint32_t write_mode = 0;
  /// How far the address of the register that a store changes lies above the word's own.
  std::uint64_t served_distance = 0;
  word_behaviour behaviour{};

  friend bool operator==(const word_shape&, const word_shape&) = default;

  [[nodiscard]] std::uint64_t hash() const {
    const std::uint64_t parts[] = {
        all << shift,           served_distance,       behaviour.hidden,     behaviour.on_read.keep,
        behaviour.on_zero.keep, behaviour.on_one.keep, behaviour.on_one.flip};
    std::uint64_t mixed = write_mode;
    for (const std::uint64_t part : parts)
      mixed = (mixed ^ mixed >> 29 ^ part) * 0x100'0000'01B3;
    return mixed;
  }
};

/// One address of a mock, as an access of one width sees it. It lasts until the mock's next
/// look-up.
struct mock_word {
  cell* bytes;
  const word_shape* shape;

  [[nodiscard]] TILEHAL_INLINE std::uint64_t get() const {
    return (bytes->held >> shape->shift) & shape->all;
  }

  void set(std::uint64_t value) const {
    bytes->held ^= (get() ^ value) << shape->shift;
    bytes->used |= shape->all << shape->shift;
  }

  /// Turns this word as the bus carries it into the register's value, or back.
  [[nodiscard]] std::uint64_t swap_if_needed(std::uint64_t word) const {
    const auto bits = static_cast<unsigned>(__builtin_popcountll(shape->all));
    return shape->reversed ? reverse_bytes(word, bits) : word;
  }

  /// What a read would give.
  [[nodiscard]] TILEHAL_INLINE std::uint64_t answer() const {
    return ((bytes->held & ~shape->behaviour.hidden) >> shape->shift) & shape->all;
  }

  [[nodiscard]] TILEHAL_INLINE std::uint64_t read() const {
    const std::uint64_t held = bytes->held, value = answer();
    if (const std::uint64_t after = shape->behaviour.after_read(held); after != held) [[unlikely]]
      bytes->held = after;
    return value;
  }

  TILEHAL_INLINE void write(std::uint64_t value) const {
    std::uint64_t after = shape->behaviour.after_write(bytes->held, value << shape->shift);
    if (const std::uint64_t once = shape->behaviour.once; once != 0) [[unlikely]] {
      after ^= (after ^ bytes->held) & once & bytes->spent;
      bytes->spent |= once;
    }
    bytes->held = after;
  }
};

}
