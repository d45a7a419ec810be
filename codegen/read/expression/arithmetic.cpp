#include "read/expression/arithmetic.hpp"

#include <bit>

namespace codegen::expression {
namespace {

constexpr unsigned word_count = register_bits::word_count;

bool bit_at(const register_bits& number, unsigned position) {
  return (number.words[position / 64] >> position % 64 & 1) != 0;
}

}

unsigned bit_length(const register_bits& number) {
  for (unsigned i = word_count; i != 0; --i)
    if (number.words[i - 1] != 0)
      return 64 * i - static_cast<unsigned>(std::countl_zero(number.words[i - 1]));
  return 0;
}

bool is_less(const register_bits& a, const register_bits& b) {
  for (unsigned i = word_count; i != 0; --i)
    if (a.words[i - 1] != b.words[i - 1])
      return a.words[i - 1] < b.words[i - 1];
  return false;
}

register_bits add(const register_bits& a, const register_bits& b) {
  register_bits sum;
  bool carry = false;
  for (unsigned i = 0; i < word_count; ++i) {
    sum.words[i] = a.words[i] + b.words[i] + (carry ? 1 : 0);
    carry = carry ? sum.words[i] <= a.words[i] : sum.words[i] < a.words[i];
  }
  return sum;
}

register_bits negate(const register_bits& a) { return add(~a, 1); }

register_bits multiply(const register_bits& a, const register_bits& b) {
  // Long multiplication, with digits of 32 bits so that each step fits a word.
  constexpr unsigned digits = 2 * word_count;
  const auto digit = [](const register_bits& number, unsigned i) {
    return number.words[i / 2] >> i % 2 * 32 & 0xFFFF'FFFF;
  };
  register_bits product;
  for (unsigned i = 0; i < digits; ++i) {
    register_bits row;
    std::uint64_t carry = 0;
    for (unsigned j = 0; i + j < digits && digit(a, i) != 0; ++j) {
      carry += digit(a, i) * digit(b, j);
      row.words[(i + j) / 2] |= (carry & 0xFFFF'FFFF) << (i + j) % 2 * 32;
      carry >>= 32;
    }
    product = add(product, row);
  }
  return product;
}

register_bits power(register_bits base, const register_bits& exponent) {
  register_bits result = 1;
  for (unsigned i = 0, length = bit_length(exponent); i < length; ++i) {
    if (bit_at(exponent, i))
      result = multiply(result, base);
    base = multiply(base, base);
  }
  return result;
}

division divide(const register_bits& dividend, const register_bits& divisor) {
  division result;
  const register_bits minus_divisor = negate(divisor);
  for (unsigned i = bit_length(dividend); i != 0; --i) {
    result.remainder = result.remainder << 1 | register_bits{bit_at(dividend, i - 1) ? 1u : 0u};
    if (!is_less(result.remainder, divisor)) {
      result.remainder = add(result.remainder, minus_divisor);
      result.quotient |= register_bits::mask(i - 1, 1);
    }
  }
  return result;
}

}
