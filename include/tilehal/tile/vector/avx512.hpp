#pragma once

#if defined(__x86_64__)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>

#define TILEHAL_TARGET [[gnu::target("avx512f,avx512bw")]]
#define TILEHAL_LANEWISE TILEHAL_TARGET TILEHAL_KERNEL_STEP
#define TILEHAL_HAS_FLOAT16
#define TILEHAL_REGISTER "v"

// The kernels for AVX-512 F and BW, which leave the simpler conversions to those for AVX2. neon.hpp
// documents the operations that they are built from.
namespace tilehal::inline TILEHAL_ABI::detail::avx512 {

inline constexpr std::size_t vector_size = 64;

#include <tilehal/tile/vector/vectors.ipp>

TILEHAL_LANEWISE bytes repeat(lane value) {
  using pair [[gnu::vector_size(16)]] = std::uint64_t;
  return bytes(__builtin_shufflevector(pair(value), pair(value), 0, 1, 0, 1, 0, 1, 0, 1));
}

/// GCC would join the rows with three shuffles, which are slower than inserts.
template <std::size_t Size>
TILEHAL_LANEWISE bytes load_rows(const quad& from, std::size_t /*row*/) {
  bytes all;
  asm("vinserti32x4 {$1, %2, %g1, %0|%0, %g1, %2, 1}\n\t"
      "vinserti32x4 {$2, %3, %0, %0|%0, %0, %3, 2}\n\t"
      "vinserti32x4 {$3, %4, %0, %0|%0, %0, %4, 3}"
      : "=&x"(all)
      : "x"(load_lane<Size>(from[0])), "x"(load_lane<Size>(from[1])), "x"(load_lane<Size>(from[2])),
        "x"(load_lane<Size>(from[3])));
  return all;
}

using sixteen_halves [[gnu::vector_size(32)]] = std::uint16_t;

/// Narrows each word to 16 bits.
TILEHAL_LANEWISE sixteen_halves narrowed(word datums) {
  return __builtin_convertvector(datums, sixteen_halves);
}

#include <tilehal/tile/vector/x86.ipp>

/// Picks eight doublewords of the sixteen in `a` and `b`.
template <int... Index> TILEHAL_LANEWISE bytes pick(bytes a, bytes b) {
  return bytes(__builtin_shufflevector(doubleword(a), doubleword(b), Index...));
}

TILEHAL_LANEWISE bytes load_two_halves(const std::uint8_t* low, const std::uint8_t* high) {
  using half [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = std::uint8_t;
  bytes both;
  asm("vinserti64x4 {$1, %2, %g1, %0|%0, %g1, %2, 1}"
      : "=x"(both)
      : "x"(load<bytes_of<32>::type>(low)), "m"(*reinterpret_cast<const half*>(high)));
  return both;
}

TILEHAL_LANEWISE void load_planes(bytes (&plane)[2], const quad& from, std::size_t /*row*/) {
  const bytes order = repeat(lane{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15});
  const bytes upper = look_up_bytes(load_two_halves(from[0], from[1]), order);
  const bytes lower = look_up_bytes(load_two_halves(from[2], from[3]), order);
  plane[0] = pick<0, 2, 4, 6, 8, 10, 12, 14>(upper, lower);
  plane[1] = pick<1, 3, 5, 7, 9, 11, 13, 15>(upper, lower);
}

/// Word n of each lane holds a piece of plane n. Returns plane `N` of both rows, then the next one.
template <int N> TILEHAL_LANEWISE bytes two_planes(bytes a, bytes b) {
  return bytes(__builtin_shufflevector(word(a), word(b), N, N + 4, N + 8, N + 12, N + 16, N + 20,
                                       N + 24, N + 28, N + 1, N + 5, N + 9, N + 13, N + 17, N + 21,
                                       N + 25, N + 29));
}

TILEHAL_LANEWISE void load_planes(bytes (&plane)[4], const quad& from, std::size_t /*row*/) {
  const bytes order = repeat(lane{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15});
  const bytes a = look_up_bytes(load<bytes>(from[0]), order);
  const bytes b = look_up_bytes(load<bytes>(from[1]), order);
  const bytes c = look_up_bytes(load<bytes>(from[2]), order);
  const bytes d = look_up_bytes(load<bytes>(from[3]), order);
  plane[0] = pick<0, 1, 2, 3, 8, 9, 10, 11>(two_planes<0>(a, b), two_planes<0>(c, d));
  plane[1] = pick<4, 5, 6, 7, 12, 13, 14, 15>(two_planes<0>(a, b), two_planes<0>(c, d));
  plane[2] = pick<0, 1, 2, 3, 8, 9, 10, 11>(two_planes<2>(a, b), two_planes<2>(c, d));
  plane[3] = pick<4, 5, 6, 7, 12, 13, 14, 15>(two_planes<2>(a, b), two_planes<2>(c, d));
}

TILEHAL_LANEWISE bytes low_lanes(bytes a, bytes b) { return pick<0, 1, 8, 9, 2, 3, 10, 11>(a, b); }

TILEHAL_LANEWISE bytes high_lanes(bytes a, bytes b) {
  return pick<4, 5, 12, 13, 6, 7, 14, 15>(a, b);
}

/// Stores lane 0 of each part, then lane 1 of each, and so on. Only AVX-512 has this operation.
TILEHAL_LANEWISE void store_lanes_in_turn(const bytes (&part)[2], std::uint8_t* to) {
  const bytes low = low_lanes(part[0], part[1]);
  const bytes high = high_lanes(part[0], part[1]);
  __builtin_memcpy(to, &low, sizeof low);
  __builtin_memcpy(to + sizeof low, &high, sizeof high);
}

TILEHAL_LANEWISE void store_lanes_in_turn(const bytes (&part)[4], std::uint8_t* to) {
  store_lanes_in_turn({low_lanes(part[0], part[2]), low_lanes(part[1], part[3])}, to);
  store_lanes_in_turn({high_lanes(part[0], part[2]), high_lanes(part[1], part[3])},
                      to + 2 * sizeof(bytes));
}

TILEHAL_LANEWISE auto first_halves(bytes value) {
  return __builtin_shufflevector(doubleword(value), doubleword(value), 0, 2, 4, 6);
}

TILEHAL_LANEWISE bytes sign_unless_zero(bytes sign, bytes test) { return sign & (test + 0x7F); }

TILEHAL_LANEWISE sixteen_halves narrowed_to_halves(const word (&row)[1], std::size_t /*index*/) {
  return narrowed(row[0]);
}

#include <tilehal/tile/vector/kernels.ipp>

}

#undef TILEHAL_REGISTER
#undef TILEHAL_HAS_FLOAT16
#undef TILEHAL_LANEWISE
#undef TILEHAL_TARGET

#endif
