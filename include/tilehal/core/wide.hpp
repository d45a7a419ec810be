#pragma once

#include <tilehal/core/integer.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// The value of a register or field of more than 64 bits: an unsigned number that has the bitwise
/// operators. Its least significant word comes first.
template <unsigned Bits>
  requires(Bits == 128 || Bits == 256)
struct wide {
  /// How many 64-bit words the number has.
  static constexpr unsigned word_count = Bits / 64;
  std::uint64_t words[word_count]{}; ///< least significant first

  constexpr wide() = default;
  constexpr wide(std::uint64_t low, std::uint64_t high = 0) : words{low, high} {}
  constexpr wide(std::uint64_t w0, std::uint64_t w1, std::uint64_t w2, std::uint64_t w3)
    requires(Bits == 256)
      : words{w0, w1, w2, w3} {}

  /// Keeps the low bits that both sizes have.
  template <unsigned Other> explicit constexpr wide(const wide<Other>& other) {
    for (unsigned i = 0; i < word_count && i < other.word_count; ++i)
      words[i] = other.words[i];
  }

  /// Keeps the low bits that `T` has.
  template <class T>
    requires(std::is_integral_v<T> && !std::is_same_v<T, bool>)
  explicit constexpr operator T() const {
    return static_cast<T>(words[0]);
  }

  /// A value with `count` bits set, from bit `lsb` up.
  static constexpr wide mask(unsigned lsb, unsigned count) {
    wide result;
    for (unsigned i = lsb / 64; i < word_count && 64 * i < lsb + count; ++i)
      result.words[i] = detail::low_bits(lsb + count - 64 * i) &
                        ~detail::low_bits(lsb > 64 * i ? lsb - 64 * i : 0);
    return result;
  }

  friend constexpr bool operator==(const wide&, const wide&) = default;

  constexpr wide& operator&=(const wide& other) {
    for (unsigned i = 0; i < word_count; ++i)
      words[i] &= other.words[i];
    return *this;
  }
  constexpr wide& operator|=(const wide& other) {
    for (unsigned i = 0; i < word_count; ++i)
      words[i] |= other.words[i];
    return *this;
  }
  constexpr wide& operator^=(const wide& other) {
    for (unsigned i = 0; i < word_count; ++i)
      words[i] ^= other.words[i];
    return *this;
  }
  friend constexpr wide operator&(wide a, const wide& b) { return a &= b; }
  friend constexpr wide operator|(wide a, const wide& b) { return a |= b; }
  friend constexpr wide operator^(wide a, const wide& b) { return a ^= b; }
  friend constexpr wide operator~(wide a) {
    for (auto& word : a.words)
      word = ~word;
    return a;
  }

  /// Shifts of `Bits` or more give zero.
  friend constexpr wide operator<<(const wide& a, unsigned count) {
    wide result;
    const unsigned skip = count / 64, shift = count % 64;
    for (unsigned i = skip; i < word_count; ++i) {
      result.words[i] = a.words[i - skip] << shift;
      if (shift != 0 && i > skip)
        result.words[i] |= a.words[i - skip - 1] >> (64 - shift);
    }
    return result;
  }
  friend constexpr wide operator>>(const wide& a, unsigned count) {
    wide result;
    const unsigned skip = count / 64, shift = count % 64;
    for (unsigned i = skip; i < word_count; ++i) {
      result.words[i - skip] = a.words[i] >> shift;
      if (shift != 0 && i + 1 < word_count)
        result.words[i - skip] |= a.words[i + 1] << (64 - shift);
    }
    return result;
  }
};

/// The widest register that a description may have.
inline constexpr unsigned max_register_bits = 256;

/// Holds the bits of any register.
using register_bits = wide<max_register_bits>;

namespace detail {

/// The type that holds `Bits` bits, up to 256.
template <unsigned Bits>
using bits_t = if_t<(Bits <= 64), uint_t<Bits>, wide<(Bits <= 128 ? 128 : 256)>>;

/// The lowest `count` bits of `bits`, in the opposite order. This turns a value of an `msb0` field
/// into its bits, and back.
template <class Word> constexpr Word reversed_bits(Word bits, unsigned count) {
  Word result{};
  for (; count != 0; --count, bits = static_cast<Word>(bits >> 1))
    result = static_cast<Word>(result << 1 | (bits & Word{1}));
  return result;
}

}

}
