#pragma once

#include <tilehal/core/wide.hpp>

#include <optional>
#include <string_view>

namespace codegen::svd {

/// A number as SVD spells it.
struct number {
  tilehal::register_bits value{};
  std::uint64_t dont_care = 0; ///< the bits written as `x`

  /// The value, if it fits 64 bits.
  [[nodiscard]] std::optional<std::uint64_t> narrow() const {
    return value == value.words[0] ? std::optional{value.words[0]} : std::nullopt;
  }

  friend bool operator==(const number&, const number&) = default;
};

/// Reads decimal, `0x`, `0b` or `#` (binary) digits, with an optional `+` before them and a scale
/// of k, M, G or T (powers of 1024) after. Gives nothing for other text, or past 256 bits.
std::optional<number> parse_number(std::string_view spelling);

}
