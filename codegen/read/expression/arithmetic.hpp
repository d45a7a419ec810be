#pragma once

#include <tilehal/core/wide.hpp>

// Unsigned arithmetic on 256 bits, which wraps. `wide` itself has only the bit operators.
namespace codegen::expression {

using tilehal::register_bits;

/// The position of the highest bit that is set, counting from 1; 0 for zero.
unsigned bit_length(const register_bits& number);

bool is_less(const register_bits& a, const register_bits& b);
register_bits add(const register_bits& a, const register_bits& b);
register_bits negate(const register_bits& a);
register_bits multiply(const register_bits& a, const register_bits& b);
register_bits power(register_bits base, const register_bits& exponent);

struct division {
  register_bits quotient;
  register_bits remainder;
};

/// `divisor` must not be zero.
division divide(const register_bits& dividend, const register_bits& divisor);

}
