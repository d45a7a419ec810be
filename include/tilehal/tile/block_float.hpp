#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/layout.hpp>

#include <bit>
#include <cstdint>

// Bfp8_b gives the 16 datums of a face row one exponent E, the largest of theirs. Each datum is a
// sign and a 7-bit magnitude M, worth M * 2^(E - 133). Bfp4_b keeps the sign and M's top 3 bits.
namespace tilehal::inline TILEHAL_ABI {

/// One face row of Bfp8_b.
struct float_block {
  std::uint8_t exponent = 0;
  std::uint8_t datums[face_width] = {};
};

/// Encodes 16 Float16_b datums as the device does: to nearest, with ties away from zero. Infinity
/// counts as 2^128, so ordinary numbers in the same block become zero.
constexpr float_block encode_block(const std::uint16_t (&row)[face_width]) {
  const auto exponent_of = [](std::uint16_t datum) {
    return static_cast<std::uint8_t>(datum >> 7);
  };
  float_block block;
  for (const std::uint16_t datum : row)
    if (exponent_of(datum) > block.exponent)
      block.exponent = exponent_of(datum);
  for (std::uint32_t i = 0; i < face_width; ++i) {
    const int shift = block.exponent - exponent_of(row[i]) + 1;
    if (exponent_of(row[i]) == 0 || shift > 8)
      continue;
    const int magnitude = ((0x80 | (row[i] & 0x7F)) + (1 << (shift - 1))) >> shift;
    block.datums[i] =
        static_cast<std::uint8_t>((row[i] >> 8 & 0x80) | (magnitude > 127 ? 127 : magnitude));
  }
  return block;
}

/// Encodes 16 Float32 datums for Bfp8_b or Bfp4_b as tt-metal's host library does: to nearest, with
/// ties to even. For Bfp4_b, `to_bfp4_b` of each datum then loses nothing.
constexpr float_block encode_block_as_tt_metal(const std::uint32_t (&row)[face_width],
                                               data_format format = data_format::Bfp8_b) {
  const auto exponent_of = [](std::uint32_t datum) {
    return static_cast<std::uint8_t>(datum >> 23);
  };
  float_block block;
  for (const std::uint32_t datum : row)
    if (exponent_of(datum) > block.exponent)
      block.exponent = exponent_of(datum);
  const std::uint32_t unused_bits = format == data_format::Bfp4_b ? 4 : 0;
  const std::uint32_t unit = 1U << (17 + unused_bits);
  const std::uint32_t largest = 127U >> unused_bits;
  for (std::uint32_t i = 0; i < face_width; ++i) {
    const int gap = block.exponent - exponent_of(row[i]);
    if (exponent_of(row[i]) == 0 || gap > 7)
      continue;
    // tt-metal drops the bits that this shift pushes out, so a value just above a tie can be one.
    const std::uint32_t aligned = (0x80'0000 | (row[i] & 0x7F'FFFF)) >> gap;
    const std::uint32_t rounded = (aligned + unit / 2 - 1 + aligned / unit % 2) / unit;
    if (rounded != 0)
      block.datums[i] = static_cast<std::uint8_t>(
          (row[i] >> 24 & 0x80) | (rounded > largest ? largest : rounded) << unused_bits);
  }
  return block;
}

/// Cuts a Bfp8_b datum to a Bfp4_b nibble. Shifted up by four, a nibble is a Bfp8_b datum again.
constexpr std::uint8_t to_bfp4_b(std::uint8_t datum) {
  return (datum & 0x70) == 0 ? 0 : static_cast<std::uint8_t>(datum >> 4);
}

/// The Float16_b that a Bfp8_b datum stands for. A sign with no magnitude is minus infinity, as on
/// the device, and a value too small for Float16_b is zero. Neither encoder produces these two.
constexpr std::uint16_t decode_datum(std::uint8_t datum, std::uint8_t exponent) {
  const unsigned magnitude = datum & 0x7FU;
  if (magnitude == 0)
    return datum == 0 ? 0 : 0xFF80;
  const int shift = std::countl_zero(static_cast<std::uint8_t>(magnitude << 1));
  if (exponent <= shift)
    return 0;
  return static_cast<std::uint16_t>((datum & 0x80) << 8 | (exponent - shift) << 7 |
                                    (datum << (shift + 1) & 0x7E));
}

/// The Float16_b that a Bfp8_b datum stands for in tt-metal's host library, where a sign with no
/// magnitude is minus zero.
constexpr std::uint16_t decode_datum_as_tt_metal(std::uint8_t datum, std::uint8_t exponent) {
  return static_cast<std::uint16_t>((datum & 0x80) << 8 | decode_datum(datum & 0x7F, exponent));
}

}
