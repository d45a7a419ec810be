#pragma once

#include <cstdint>
#include <vector>

// The inputs that tt-metal's results in tt_metal_test.cpp were recorded from. They are made with
// integers alone, so they are the same everywhere. Changing them makes the recordings wrong.
namespace tt_metal_inputs {

/// A 4096x32 matrix of Float32 bits, with all 65,536 upper halves over one lower half. Every second
/// datum is a power of two whose exponent is `gap` above its neighbours', as far as there is room.
inline std::vector<std::uint32_t> upper_halves(std::uint32_t gap, std::uint32_t lower) {
  std::vector<std::uint32_t> matrix(std::size_t{2} << 16);
  for (std::size_t i = 0; i < matrix.size(); i += 2) {
    const auto upper = static_cast<std::uint32_t>(i / 2);
    const std::uint32_t exponent = (upper >> 7 & 0xFF) + gap;
    matrix[i] = upper << 16 | lower;
    matrix[i + 1] = (exponent < 255 ? exponent : 255) << 23;
  }
  return matrix;
}

/// Seeded Float32 bits, with magnitudes from 2^-11 to 2^-3. Half of them fit in a Float16_b.
inline std::vector<std::uint32_t> weights(std::size_t count) {
  std::vector<std::uint32_t> values(count);
  std::uint64_t state = 20;
  for (std::uint32_t& value : values) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    const auto bits = static_cast<std::uint32_t>(state >> 32);
    value = (bits & (bits & 0x4000'0000 ? 0x83FF'FFFF : 0x83FF'0000)) + (116U << 23);
  }
  return values;
}

/// A 64-bit digest of some bytes, which may go on from an earlier one.
inline std::uint64_t digest(const std::vector<std::uint8_t>& bytes, std::uint64_t earlier = 0) {
  for (const std::uint8_t byte : bytes)
    earlier = (earlier ^ earlier >> 29 ^ byte) * 0x9E37'79B9'7F4A'7C15U + 1;
  return earlier;
}

}
