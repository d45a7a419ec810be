#pragma once

#include <tilehal/core/wide.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// A number of up to 256 bits, and its don't-care bits, which are written as `x`.
struct bit_pattern {
  register_bits value{};
  register_bits dont_care{};
};

/// Whether `c` is a decimal digit.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

/// The value of a hexadecimal digit, or 16 for any other character.
constexpr unsigned digit_value(char c) {
  if (c >= '0' && c <= '9')
    return static_cast<unsigned>(c - '0');
  const char lower = static_cast<char>(c | 0x20);
  return lower >= 'a' && lower <= 'f' ? static_cast<unsigned>(lower - 'a' + 10) : 16;
}

namespace detail {

/// `number = number * base + digit`; false if that needs more than 256 bits.
constexpr bool push_digit(register_bits& number, unsigned base, unsigned digit) {
  if ((number.words[0] >> 59 | number.words[1] | number.words[2] | number.words[3]) == 0) {
    number.words[0] = number.words[0] * base + digit;
    return true;
  }
  std::uint64_t carry = digit;
  for (std::uint64_t& word : number.words) {
    const std::uint64_t low = (word & 0xFFFF'FFFF) * base + carry;
    const std::uint64_t high = (word >> 32) * base + (low >> 32);
    word = high << 32 | (low & 0xFFFF'FFFF);
    carry = high >> 32;
  }
  return carry == 0;
}

}

/// Reads digits of `base`, with no prefix. A binary digit may be `x`, which makes its bit a
/// don't-care. With `grouped`, `_` may follow any digit. Gives nothing for a number of more than
/// 256 bits.
constexpr std::optional<bit_pattern> parse_digits(std::string_view digits, unsigned base,
                                                  bool grouped = false) {
  const char* at = digits.data();
  const char* const end = at + digits.size();
  if (at == end || *at == '_')
    return std::nullopt;
  bit_pattern result;
  for (; at != end; ++at) {
    if (grouped && *at == '_')
      continue;
    const bool open = base == 2 && (*at == 'x' || *at == 'X');
    const unsigned digit = open ? 0 : digit_value(*at);
    if (digit >= base || !detail::push_digit(result.value, base, digit) ||
        (base == 2 && !detail::push_digit(result.dont_care, 2, open ? 1 : 0)))
      return std::nullopt;
  }
  return result;
}

/// Reads a number as `.regs` spells it: decimal, "0x" or "0b", with `_` after any digit.
constexpr std::optional<bit_pattern> parse_pattern(std::string_view spelling) {
  const char* const at = spelling.data();
  const int letter = spelling.size() > 2 && at[0] == '0' ? at[1] | 0x20 : 0;
  if (letter != 'x' && letter != 'b')
    return parse_digits(spelling, 10, true);
  return parse_digits({at + 2, spelling.size() - 2}, letter == 'x' ? 16 : 2, true);
}

/// Whether `number` has at most `bits` bits.
constexpr bool fits(const register_bits& number, unsigned bits) {
  for (unsigned i = bits / 64; i < register_bits::word_count; ++i)
    if (number.words[i] >> (i == bits / 64 ? bits % 64 : 0) != 0)
      return false;
  return true;
}

/// Reads a number of at most 64 bits, with no don't-care bits.
constexpr std::optional<std::uint64_t> parse_number(std::string_view spelling) {
  const auto pattern = parse_pattern(spelling);
  if (!pattern || !fits(pattern->value, 64) || !fits(pattern->dont_care, 0))
    return std::nullopt;
  return pattern->value.words[0];
}

}
