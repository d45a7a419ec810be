#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// A `bool` or a small enum that is stored as a whole word. In firmware for Wormhole, each narrower
/// load or store costs three more instructions.
template <class T> class word_sized {
public:
  TILEHAL_INLINE constexpr word_sized(T value = {}) : word_{static_cast<std::uint32_t>(value)} {}
  TILEHAL_INLINE constexpr operator T() const { return static_cast<T>(word_); }

private:
  std::uint32_t word_;
};

}
