#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <bit>
#include <cstdint>

// How datums sit in the register files. A Src datum is kept in the upper 19 bits of a word, as
// sign, 8 exponent bits and 10 mantissa bits. Dst puts the exponent after the mantissa, as the
// hardware does, so that data read in the wrong format comes out as wrong as it would there.
namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The four-bit format codes.
enum code : std::uint32_t {
  fp32 = 0,
  fp16 = 1,
  tf32 = 4,
  bf16 = 5,
  bfp8 = 6,
  bfp4 = 7,
  int32 = 8,
  int16 = 9,
  fp8 = 10,
  int8 = 14,
};

inline constexpr std::uint32_t sign_bit = 0x8000'0000;
inline constexpr std::uint32_t exponent_bits = 0x7F80'0000;

/// The bytes that address arithmetic counts for one datum.
constexpr std::uint32_t address_step(std::uint32_t format) {
  return format % 4 == 0 ? 4 : format % 4 == 1 ? 2 : 1;
}

/// Whether the matrix unit reads `format` with an 8-bit exponent.
constexpr bool has_long_exponent(std::uint32_t format) {
  return format == fp32 || (format >= tf32 && format <= int16);
}

/// Returns 0 if the exponent field is zero, and otherwise the datum.
TILEHAL_INLINE constexpr std::uint32_t flushed(std::uint32_t datum) {
  return (datum & exponent_bits) == 0 ? 0 : datum;
}

/// These two move the fields of a Float32, or of a Float16_b in the upper half, to Dst's order and
/// back.
TILEHAL_INLINE constexpr std::uint32_t to_dst_order(std::uint32_t datum) {
  return (datum & 0x8000'FFFF) | bits(datum, 22, 16) << 24 | bits(datum, 30, 23) << 16;
}
TILEHAL_INLINE constexpr std::uint32_t from_dst_order(std::uint32_t datum) {
  return (datum & 0x8000'FFFF) | bits(datum, 30, 24) << 16 | bits(datum, 23, 16) << 23;
}

/// A Float16 as a Src datum.
constexpr std::uint32_t source_from_fp16(std::uint32_t half) {
  return bits(half, 15, 15) << 31 | bits(half, 14, 0) << 13;
}

/// The first puts a Src datum with a 5-bit exponent in Dst's order. The second makes a Float16 of
/// that.
constexpr std::uint32_t fp16_to_dst_order(std::uint32_t datum) {
  return (datum & sign_bit) | bits(datum, 22, 13) << 21 | bits(datum, 27, 23) << 16;
}
constexpr std::uint32_t fp16_from_dst_order(std::uint32_t datum) {
  return bits(datum, 31, 31) << 15 | bits(datum, 20, 16) << 10 | bits(datum, 30, 21);
}

/// A Bfp8_b datum and its shared exponent as a Src datum. Minus zero is minus infinity.
constexpr std::uint32_t source_from_bfp8(std::uint32_t datum, std::uint32_t exponent) {
  const std::uint32_t sign = bits(datum, 7, 7) << 31;
  const std::uint32_t magnitude = bits(datum, 6, 0);
  if (magnitude == 0)
    return sign == 0 ? 0 : sign | exponent_bits;
  const auto shift = static_cast<std::uint32_t>(std::countl_zero(magnitude) - 25);
  return sign | bits(exponent - shift, 7, 0) << 23 | bits(magnitude << shift, 5, 0) << 17;
}

/// The value of a Float32 to the matrix unit, which treats exponent 255 as an ordinary one.
inline double value_of(std::uint32_t datum) {
  if ((datum & exponent_bits) == 0)
    return 0;
  return std::bit_cast<double>(std::uint64_t{datum & sign_bit} << 32 |
                               (std::uint64_t{datum & ~sign_bit} + (896ULL << 23)) << 29);
}

/// `value` as a Float32 with `mantissa_bits` bits: to nearest with ties away from zero, flushed,
/// and infinite past the largest number.
inline std::uint32_t rounded(double value, unsigned mantissa_bits) {
  const auto pattern = std::bit_cast<std::uint64_t>(value);
  const std::uint32_t sign = static_cast<std::uint32_t>(pattern >> 32) & sign_bit;
  const unsigned dropped = 52 - mantissa_bits;
  const std::uint64_t magnitude = ((pattern << 1 >> dropped) + 1) >> 1;
  const std::uint64_t scaled = magnitude << (23 - mantissa_bits);
  if (scaled < 897ULL << 23)
    return 0;
  if (scaled >= (896ULL + 255) << 23)
    return sign | exponent_bits;
  return sign | static_cast<std::uint32_t>(scaled - (896ULL << 23));
}

}
