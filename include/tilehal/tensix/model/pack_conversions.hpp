#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/datums.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>

// A packer converts twice: from Dst to the format `mid`, then to the format `out` of L1. Between
// the two, every float with an 8-bit exponent is held as a Float32.
namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

struct pack_conversion {
  bool wide = false; ///< Dst is read as 32-bit datums
  bool is_unsigned = false;
  std::uint32_t mid = 0;
  std::uint32_t out = 0;

  [[nodiscard]] bool shares_exponents() const { return out == bfp8 || out == bfp4; }

  [[nodiscard]] bool modelled() const {
    switch (mid) {
      case fp32: return wide && (out == fp32 || out == fp16 || shares_exponents());
      case bf16: return out == bf16 || out == fp32 || shares_exponents();
      case bfp8: return shares_exponents();
      case fp16: return !wide && (out == fp16 || out == fp32 || out == bf16);
      case int16: return !wide && out == mid;
      case int32:
      case int8: return wide && out == mid;
      default: return false;
    }
  }

  /// The first conversion, from Dst to `mid`.
  [[nodiscard]] std::uint32_t early(std::uint32_t stored) const {
    const std::uint32_t datum = from_dst_order(stored);
    switch (mid) {
      case bf16: return flushed((without_nan(datum) + 0x8000) & 0xFFFF'0000);
      case bfp8: return flushed((without_nan(datum) + 0x1'0000) & 0xFFFE'0000);
      case fp16: return bits(stored, 20, 16) == 0 ? 0 : fp16_from_dst_order(stored);
      case int16: return stored >> 16;
      case int8: return saturated(datum);
      default: return datum;
    }
  }

  /// The second conversion, from `mid` to an `out` that has no shared exponent.
  [[nodiscard]] std::uint32_t late(std::uint32_t datum) const {
    if (mid == fp16 && out != fp16 && datum != 0)
      datum = source_from_fp16(datum) + (112U << 23);
    if (out == bf16)
      return datum >> 16;
    return out == fp16 && mid == fp32 ? narrowed(datum) : datum;
  }

  /// The Bfp8_b byte of a datum in a row whose largest exponent is `shared`.
  static std::uint32_t block_datum(std::uint32_t datum, std::uint32_t shared) {
    const std::uint32_t exponent = bits(datum, 30, 23);
    if (exponent == 0 || shared - exponent > 7)
      return 0;
    const std::uint32_t halves = (128 + bits(datum, 22, 16)) >> (shared - exponent);
    return bits(datum, 31, 31) << 7 | (halves == 255 ? 127 : (halves + 1) / 2);
  }

  /// Cuts a Bfp8_b byte down to a Bfp4_b nibble.
  static std::uint32_t block_nibble(std::uint32_t byte) {
    return bits(byte, 6, 4) == 0 ? 0 : byte >> 4;
  }

private:
  static std::uint32_t without_nan(std::uint32_t datum) {
    return (datum & exponent_bits) == exponent_bits ? datum & (sign_bit | exponent_bits) : datum;
  }

  [[nodiscard]] std::uint32_t saturated(std::uint32_t datum) const {
    const std::uint32_t largest = is_unsigned ? 255 : 127;
    const std::uint32_t magnitude = bits(datum, 30, 0) < largest ? bits(datum, 30, 0) : largest;
    if (!bit(datum, 31))
      return magnitude;
    return is_unsigned ? 0 : 0x80 | magnitude;
  }

  static std::uint32_t narrowed(std::uint32_t datum) {
    const std::uint32_t sign = bits(datum, 31, 31) << 15;
    const std::uint32_t exponent = bits(datum, 30, 23);
    if (exponent < 112)
      return sign;
    return sign | (exponent > 143 ? 0x7FFF : (exponent - 112) << 10 | bits(datum, 22, 13));
  }
};

}
