#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>

#include <bit>
#include <cstdint>

// Conversions of single datums, as bit patterns in the low bits of a word.
namespace tilehal::inline TILEHAL_ABI {

/// Whose arithmetic a conversion follows. The default, `standard`, suits weights. `device`,
/// `truncating` and `twice` are Wormhole's, which is not IEEE 754: it has no denormals or minus
/// zero, a Float16_b NaN becomes infinity, and a Float16 with exponent 31 is an ordinary number.
enum class number_rule : std::uint8_t {
  standard,   ///< `tt_metal` for block formats, and else `ieee`; equal formats keep every bit
  device,     ///< the engine's default, which alters special values even between equal formats
  truncating, ///< from Float32 through a source register, which cuts the mantissa
  twice,      ///< to a block format, rounding to 6 mantissa bits first
  tt_metal,   ///< to and from block formats, as tt-metal's host library: nearest, ties to even
  ieee,       ///< among Float32, Float16_b and Float16: nearest, ties to even, and NaN is kept
};

/// Every rule.
inline constexpr number_rule number_rules[] = {number_rule::standard,   number_rule::device,
                                               number_rule::truncating, number_rule::twice,
                                               number_rule::tt_metal,   number_rule::ieee};

/// The enumerator's spelling, such as "tt_metal"; "unknown" for any other value.
constexpr const char* rule_name(number_rule rule) {
  switch (rule) {
    case number_rule::standard: return "standard";
    case number_rule::device: return "device";
    case number_rule::truncating: return "truncating";
    case number_rule::twice: return "twice";
    case number_rule::tt_metal: return "tt_metal";
    case number_rule::ieee: return "ieee";
  }
  return "unknown";
}

/// Turns one datum into another.
using datum_conversion = std::uint32_t (*)(std::uint32_t);

namespace detail {

/// The rule that `rule` stands for between two formats, which is never `standard`.
constexpr number_rule rule_in_force(data_format from, data_format to, number_rule rule) {
  if (rule != number_rule::standard)
    return rule;
  if (is_block_float(from) || is_block_float(to))
    return number_rule::tt_metal;
  // Only the device converts Lf8 to another format.
  return from == data_format::Lf8 && to != from ? number_rule::device : number_rule::ieee;
}

/// Whether the formats are equal and the rule is one that then only moves the datums.
constexpr bool keeps_every_bit(data_format from, data_format to, number_rule rule) {
  return from == to && datum_bits(to) != 0 && !is_block_float(to) &&
         (rule == number_rule::tt_metal || rule == number_rule::ieee);
}

template <class Entry> struct conversion_row {
  data_format from;
  data_format to;
  number_rule rule;
  Entry entry;
};

namespace scalar {

using word = std::uint32_t;
using signed_word = std::int32_t;
using datums_16 = word;
using datums_8 = word;

constexpr word float_bits(word number) { return std::bit_cast<word>(static_cast<float>(number)); }

template <class Entry, data_format From, data_format To, number_rule Rule, word (*Convert)(word)>
inline constexpr conversion_row<Entry> conversion{From, To, Rule, Convert};

#define TILEHAL_LANEWISE constexpr
#include <tilehal/tile/datum_conversions.ipp>
#undef TILEHAL_LANEWISE

}
}

/// The conversion between two formats under a rule, or null if there is none. A block takes 16
/// datums at once, so for a block format this is only the step before `encode_block_as_tt_metal` or
/// after `decode_datum_as_tt_metal`. The device's rules go with `encode_block` and `decode_datum`.
constexpr datum_conversion find_conversion(data_format from, data_format to,
                                           number_rule rule = number_rule::standard) {
  return detail::scalar::look_up<datum_conversion>(from, to, rule);
}

/// The nearest Float16_b, with ties to even, as `tilize` rounds by default. A NaN stays a NaN.
constexpr std::uint16_t to_float16_b(float value) {
  return static_cast<std::uint16_t>(
      detail::scalar::ieee_to_float16_b(std::bit_cast<std::uint32_t>(value)));
}

/// The value of a Float16_b.
constexpr float from_float16_b(std::uint16_t datum) {
  return std::bit_cast<float>(std::uint32_t{datum} << 16);
}

}
