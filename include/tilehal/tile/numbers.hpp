#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>

#include <bit>
#include <cstdint>

// Conversions of single datums, as bit patterns in the low bits of a word. The rules are
// Wormhole's, not IEEE 754's: it has no denormals or minus zero, a Float16_b NaN becomes infinity,
// and a Float16 with exponent 31 is an ordinary number.
namespace tilehal::inline TILEHAL_ABI {

/// Which of the device's ways from one format to another to follow.
enum class number_rule : std::uint8_t {
  standard,   ///< equal formats keep every bit; others convert as under `device`
  device,     ///< the engine's default, which alters special values even between equal formats
  truncating, ///< from Float32 through a source register, which cuts the mantissa
  twice,      ///< to a block format, rounding to 6 mantissa bits first
};

/// Turns one datum into another.
using datum_conversion = std::uint32_t (*)(std::uint32_t);

namespace detail {

constexpr std::uint32_t unchanged(std::uint32_t datum) { return datum; }

constexpr std::uint32_t flush_float16_b(std::uint32_t datum) {
  return (datum & 0x7F80) == 0 ? 0 : datum;
}

constexpr std::uint32_t nan_to_infinity(std::uint32_t datum) {
  return (datum & 0x7F80) == 0x7F80 ? datum & 0xFF80 : datum;
}

constexpr std::uint32_t settle_float16_b(std::uint32_t datum) {
  return flush_float16_b(nan_to_infinity(datum));
}

constexpr std::uint32_t settle_float16(std::uint32_t datum) {
  return (datum & 0x7C00) == 0 ? 0 : datum;
}

/// Int8 is a sign and a magnitude, and minus zero is lost.
constexpr std::uint32_t settle_int8(std::uint32_t datum) { return datum == 0x80 ? 0 : datum; }

constexpr std::uint32_t cut_to_tf32(std::uint32_t datum) {
  return (datum & 0x7F80'0000) == 0 ? 0 : datum & 0xFFFF'E000;
}

constexpr std::uint32_t cut_to_float16_b(std::uint32_t datum) {
  return settle_float16_b(datum >> 16);
}

/// Ties go away from zero.
constexpr std::uint32_t round_to_float16_b(std::uint32_t datum) {
  const bool finite = (datum & 0x7F80'0000) != 0x7F80'0000;
  return cut_to_float16_b(finite ? datum + 0x8000 : datum);
}

constexpr std::uint32_t cut_to_float16(std::uint32_t datum) {
  const std::uint32_t sign = datum >> 16 & 0x8000;
  const std::uint32_t magnitude = (datum & 0x7FFF'FFFF) >> 13;
  constexpr std::uint32_t bias_change = (127 - 15) << 10;
  if (magnitude < bias_change)
    return sign;
  return sign | (magnitude - bias_change > 0x7FFF ? 0x7FFF : magnitude - bias_change);
}

constexpr std::uint32_t widen_float16_b(std::uint32_t datum) {
  return settle_float16_b(datum) << 16;
}

constexpr std::uint32_t widen_float16(std::uint32_t datum) {
  if (settle_float16(datum) == 0)
    return 0;
  return (datum & 0x8000) << 16 | ((datum & 0x7FFF) + ((127 - 15) << 10)) << 13;
}

constexpr std::uint32_t float16_to_float16_b(std::uint32_t datum) {
  return widen_float16(datum) >> 16;
}

constexpr std::uint32_t widen_lf8(std::uint32_t datum) { return settle_float16(datum << 8); }

/// What a datum is just before it joins a block: a Float16_b. A Float32 NaN stays a NaN.
constexpr std::uint32_t top_half(std::uint32_t datum) { return flush_float16_b(datum >> 16); }

constexpr std::uint32_t round_to_six_bits(std::uint32_t datum) {
  return flush_float16_b((nan_to_infinity(datum) + 1) & 0xFFFE);
}

constexpr std::uint32_t float32_to_six_bits(std::uint32_t datum) {
  return round_to_six_bits(datum >> 16);
}

constexpr std::uint32_t float16_b_to_six_bits(std::uint32_t datum) {
  return round_to_six_bits(flush_float16_b(datum));
}

struct conversion_row {
  data_format from;
  data_format to;
  number_rule rule;
  datum_conversion convert;
};

// Bfp4_b follows the rows of Bfp8_b.
inline constexpr conversion_row conversion_rows[] = {
    {data_format::Float32, data_format::Float32, number_rule::device, unchanged},
    {data_format::Float32, data_format::Float32, number_rule::truncating, cut_to_tf32},
    {data_format::Float32, data_format::Float16_b, number_rule::device, round_to_float16_b},
    {data_format::Float32, data_format::Float16_b, number_rule::truncating, cut_to_float16_b},
    {data_format::Float32, data_format::Float16, number_rule::device, cut_to_float16},
    {data_format::Float32, data_format::Bfp8_b, number_rule::device, top_half},
    {data_format::Float32, data_format::Bfp8_b, number_rule::twice, float32_to_six_bits},
    {data_format::Float16_b, data_format::Float16_b, number_rule::device, settle_float16_b},
    {data_format::Float16_b, data_format::Float32, number_rule::device, widen_float16_b},
    {data_format::Float16_b, data_format::Bfp8_b, number_rule::device, settle_float16_b},
    {data_format::Float16_b, data_format::Bfp8_b, number_rule::twice, float16_b_to_six_bits},
    {data_format::Float16, data_format::Float16, number_rule::device, settle_float16},
    {data_format::Float16, data_format::Float32, number_rule::device, widen_float16},
    {data_format::Float16, data_format::Float16_b, number_rule::device, float16_to_float16_b},
    {data_format::Lf8, data_format::Float16, number_rule::device, widen_lf8},
    {data_format::Int32, data_format::Int32, number_rule::device, unchanged},
    {data_format::UInt32, data_format::UInt32, number_rule::device, unchanged},
    {data_format::UInt16, data_format::UInt16, number_rule::device, unchanged},
    {data_format::UInt8, data_format::UInt8, number_rule::device, unchanged},
    {data_format::Int8, data_format::Int8, number_rule::device, settle_int8},
    {data_format::Bfp8_b, data_format::Float16_b, number_rule::device, settle_float16_b},
    {data_format::Bfp8_b, data_format::Float32, number_rule::device, widen_float16_b},
};

}

/// The conversion between two formats under a rule, or null if there is none. A block format
/// stands for the Float16_b datums that go into `encode_block`, or come out of `decode_datum`.
constexpr datum_conversion find_conversion(data_format from, data_format to,
                                           number_rule rule = number_rule::standard) {
  if (rule == number_rule::standard && from == to && datum_bits(to) != 0 && !is_block_float(to))
    return detail::unchanged;
  const auto row_format = [](data_format format) {
    return format == data_format::Bfp4_b ? data_format::Bfp8_b : format;
  };
  for (const detail::conversion_row& row : detail::conversion_rows)
    if (row.from == row_format(from) && row.to == row_format(to) &&
        row.rule == (rule == number_rule::standard ? number_rule::device : rule))
      return row.convert;
  return nullptr;
}

/// The nearest Float16_b, with ties away from zero.
constexpr std::uint16_t to_float16_b(float value) {
  return static_cast<std::uint16_t>(
      detail::round_to_float16_b(std::bit_cast<std::uint32_t>(value)));
}

/// The value of a Float16_b.
constexpr float from_float16_b(std::uint16_t datum) {
  return std::bit_cast<float>(std::uint32_t{datum} << 16);
}

}
