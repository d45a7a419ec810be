#pragma once

#if defined(__x86_64__)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>

#define TILEHAL_TARGET [[gnu::target("avx512f,avx512bw")]]
#define TILEHAL_LANEWISE TILEHAL_TARGET TILEHAL_KERNEL_STEP

// The kernels for AVX-512 F and BW. neon.hpp documents the operations that they are built from.
namespace tilehal::inline TILEHAL_ABI::detail::avx512 {

inline constexpr std::size_t vector_size = 64;

#include <tilehal/tile/vector/vectors.ipp>

TILEHAL_LANEWISE bytes join(lane a, lane b, lane c, lane d) {
  using pair [[gnu::vector_size(16)]] = std::uint64_t;
  return bytes(__builtin_shufflevector(__builtin_shufflevector(pair(a), pair(b), 0, 1, 2, 3),
                                       __builtin_shufflevector(pair(c), pair(d), 0, 1, 2, 3), 0, 1,
                                       2, 3, 4, 5, 6, 7));
}

TILEHAL_LANEWISE bytes repeat(lane value) { return join(value, value, value, value); }

template <std::size_t Size>
TILEHAL_LANEWISE bytes load_rows(const quad& from, std::size_t /*row*/, std::size_t offset = 0) {
  return join(load_lane<Size>(from[0] + offset), load_lane<Size>(from[1] + offset),
              load_lane<Size>(from[2] + offset), load_lane<Size>(from[3] + offset));
}

#include <tilehal/tile/vector/x86.ipp>

TILEHAL_LANEWISE bytes unless_zero(bytes value, bytes test) { return test == 0 ? 0 : value; }

using sixteen_halves [[gnu::vector_size(32)]] = std::uint16_t;

TILEHAL_LANEWISE sixteen_halves narrowed_to_halves(const word (&row)[1], std::size_t /*index*/) {
  return __builtin_convertvector(row[0], sixteen_halves);
}

/// GCC would narrow these one by one.
TILEHAL_LANEWISE lane narrowed_to_bytes(const word (&row)[1]) {
  lane narrow;
  asm("vpmovdb {%1, %0|%0, %1}" : "=x"(narrow) : "x"(row[0]));
  return narrow;
}

#include <tilehal/tile/vector/kernels.ipp>

}

#undef TILEHAL_LANEWISE
#undef TILEHAL_TARGET

#endif
