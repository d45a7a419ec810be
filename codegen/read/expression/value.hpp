#pragma once

#include <tilehal/core/wide.hpp>

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace codegen::expression {

/// The language of an expression. Both have SystemVerilog's operators.
enum class dialect : std::uint8_t {
  /// Unsigned. An operation wraps at the width of its operands, and a plain number has 64 bits.
  systemrdl,
  /// Signed. Arithmetic is done in 256 bits, and a plain number has 32 in a concatenation.
  ipxact,
};

enum class value_kind : std::uint8_t {
  number, ///< booleans and enumerators too
  string,
  keyword, ///< such as `rw`, `woclr` or `compact`
  array,
  structure,
  instance, ///< a reference to a field or signal, whose value only the hardware knows
};

/// The result of evaluating an expression.
struct value {
  value_kind kind = value_kind::number;
  std::uint32_t width = 64;
  tilehal::register_bits bits{};
  std::string_view text{}; ///< of a string or keyword
  std::string_view name{}; ///< of a structure's member
  std::shared_ptr<const std::vector<value>> parts{};
  std::uint32_t nesting = 0; ///< levels of arrays and structures

  static value boolean(bool truth) { return {.width = 1, .bits = truth ? 1u : 0u}; }
};

}
