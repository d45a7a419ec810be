#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// The model has its own bit helpers, so that a mistake in the generated maps is not repeated here.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// Bits `top` down to `bottom` of `word`.
constexpr std::uint32_t bits(std::uint32_t word, unsigned top, unsigned bottom) {
  return (word >> bottom) & (0xFFFF'FFFFU >> (31 - top + bottom));
}

constexpr bool bit(std::uint32_t word, unsigned position) { return (word >> position & 1U) != 0; }

/// A word with only bit `position`, if `set`.
constexpr std::uint32_t flag(bool set, unsigned position) { return set ? 1U << position : 0U; }

/// The seven bits from `bottom` up, as two's complement.
constexpr int signed7(std::uint32_t word, unsigned bottom) {
  return static_cast<int>(bits(word, bottom + 6, bottom) ^ 64U) - 64;
}

/// Whether `offset` is one of the `bytes` addresses from `first` on.
constexpr bool within(std::uint32_t offset, std::uint32_t first, std::uint32_t bytes) {
  return offset - first < bytes;
}

}
