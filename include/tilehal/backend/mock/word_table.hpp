#pragma once

#include <tilehal/backend/mock/word_behaviour.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The storage for eight aligned bytes of a mock, shared by all the registers that cover them. For
/// a word-addressed register, it holds one word.
struct cell {
  std::uint64_t held = 0;
  std::uint64_t reset = 0;
  std::uint64_t spent = 0; ///< write-once bits that have had their write
};

/// Where a word lies in its cell, and how it behaves. Words that are alike share one.
struct word_shape {
  unsigned shift;
  std::uint64_t all; ///< a mask as wide as the word
  bool reversed;     ///< the bus carries the register's bytes in the other order
  bool alias;        ///< it is reached through an alias, which cannot be read
  word_behaviour behaviour;

  friend auto operator<=>(const word_shape&, const word_shape&) = default;
};

/// One address of a mock, as an access of one width sees it.
struct mock_word {
  cell* bytes = nullptr;
  const word_shape* shape = nullptr;

  [[nodiscard]] TILEHAL_INLINE std::uint64_t get() const {
    return (bytes->held >> shape->shift) & shape->all;
  }

  void set(std::uint64_t value) const { bytes->held ^= (get() ^ value) << shape->shift; }

  /// Turns this word as the bus carries it into the register's value, or back.
  [[nodiscard]] std::uint64_t swap_if_needed(std::uint64_t word) const {
    const auto bits = static_cast<unsigned>(std::popcount(shape->all));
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

/// Words by address. It uses open addressing, since a node-based map would cost a
/// cache miss on top of the one for the word's cell.
class word_table {
public:
  /// The word at `address`. Its `bytes` is null if no word was added there.
  [[nodiscard]] TILEHAL_INLINE mock_word find(std::uint64_t address) const {
    return slots_.empty() ? mock_word{} : slots_[place_of(address)].value;
  }

  /// Adds the word at an address that has none yet.
  void add(std::uint64_t address, mock_word value) {
    if (2 * ++used_ > slots_.size()) {
      std::vector<slot> before(slots_.empty() ? 64 : 2 * slots_.size());
      before.swap(slots_);
      for (const slot& each : before)
        if (each.value.bytes != nullptr)
          slots_[place_of(each.address)] = each;
    }
    slots_[place_of(address)] = {address, value};
  }

private:
  struct slot {
    std::uint64_t address = 0;
    mock_word value;
  };

  [[nodiscard]] TILEHAL_INLINE std::size_t place_of(std::uint64_t address) const {
    constexpr std::uint64_t golden_ratio = 0x9E37'79B9'7F4A'7C15;
    const std::size_t size = slots_.size();
    auto place = static_cast<std::size_t>((address * golden_ratio) >> (64 - __builtin_ctzll(size)));
    while (slots_[place].address != address && slots_[place].value.bytes != nullptr)
      place = (place + 1) & (size - 1);
    return place;
  }

  std::vector<slot> slots_; ///< a power of two of them, at most half used
  std::size_t used_ = 0;
};

}
