#pragma once

#if defined(__x86_64__)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>

#define TILEHAL_TARGET [[gnu::target("avx2")]]
#define TILEHAL_LANEWISE TILEHAL_TARGET TILEHAL_KERNEL_STEP
#define TILEHAL_HAS_FLOAT16
#define TILEHAL_REGISTER "x"

// The kernels for AVX2. neon.hpp documents the operations that they are built from.
namespace tilehal::inline TILEHAL_ABI::detail::avx2 {

inline constexpr std::size_t vector_size = 32;

using unaligned_lane [[gnu::vector_size(16), gnu::aligned(1), gnu::may_alias]] = std::uint8_t;

#include <tilehal/tile/vector/vectors.ipp>

TILEHAL_LANEWISE bytes repeat(lane value) {
  using pair [[gnu::vector_size(16)]] = std::uint64_t;
  return bytes(__builtin_shufflevector(pair(value), pair(value), 0, 1, 0, 1));
}

/// GCC would join the lanes with `vperm2i128`, which is slower than an insert from memory.
TILEHAL_LANEWISE bytes join_lanes(lane first, const std::uint8_t* second) {
  bytes both;
  asm("vinserti128 {$1, %2, %t1, %0|%0, %t1, %2, 1}"
      : "=x"(both)
      : "x"(first), "m"(*reinterpret_cast<const unaligned_lane*>(second)));
  return both;
}

template <std::size_t Size>
TILEHAL_LANEWISE bytes load_rows(const quad& from, std::size_t row, std::size_t offset = 0) {
  const lane first = load_lane<Size>(from[row] + offset);
  if constexpr (Size == sizeof(lane))
    return join_lanes(first, from[row + 1] + offset);
  bytes both;
  asm("vinserti128 {$1, %2, %t1, %0|%0, %t1, %2, 1}"
      : "=x"(both)
      : "x"(first), "x"(load_lane<Size>(from[row + 1] + offset)));
  return both;
}

/// Narrows each word to 16 bits.
TILEHAL_LANEWISE lane narrowed(word datums) {
  lane narrow;
  asm("vpackusdw {%2, %1, %0|%0, %1, %2}"
      : "=x"(narrow)
      : "x"(lane_of(datums, 0)), "x"(lane_of(datums, 1)));
  return narrow;
}

#include <tilehal/tile/vector/x86.ipp>

TILEHAL_LANEWISE void load_planes(bytes (&plane)[2], const quad& from, std::size_t row) {
  const bytes order = repeat(lane{0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15});
  const bytes left = look_up_bytes(load_rows<16>(from, row), order);
  const bytes right = look_up_bytes(load_rows<16>(from, row, 16), order);
  plane[0] = low_8(left, right);
  plane[1] = high_8(left, right);
}

TILEHAL_LANEWISE void load_planes(bytes (&plane)[4], const quad& from, std::size_t row) {
  const bytes order = repeat(lane{0, 4, 8, 12, 1, 5, 9, 13, 2, 6, 10, 14, 3, 7, 11, 15});
  const bytes a = look_up_bytes(load_rows<16>(from, row), order);
  const bytes b = look_up_bytes(load_rows<16>(from, row, 16), order);
  const bytes c = look_up_bytes(load_rows<16>(from, row, 32), order);
  const bytes d = look_up_bytes(load_rows<16>(from, row, 48), order);
  plane[0] = low_8(low_4(a, b), low_4(c, d));
  plane[1] = high_8(low_4(a, b), low_4(c, d));
  plane[2] = low_8(high_4(a, b), high_4(c, d));
  plane[3] = high_8(high_4(a, b), high_4(c, d));
}

TILEHAL_LANEWISE auto first_halves(bytes value) {
  return __builtin_shufflevector(doubleword(value), doubleword(value), 0, 2);
}

TILEHAL_LANEWISE bytes sign_unless_zero(bytes sign, bytes test) { return apply_sign(sign, test); }

TILEHAL_LANEWISE halves narrowed_to_halves(const word (&row)[2], std::size_t /*index*/) {
  const auto packed = doubleword(pack_words_unsigned(row[0], row[1]));
  return halves(__builtin_shufflevector(packed, packed, 0, 2, 1, 3));
}

TILEHAL_LANEWISE bytes load_lanes(const std::uint8_t* first, std::size_t distance) {
  return join_lanes(load<lane>(first), first + distance);
}

#include <tilehal/tile/vector/kernels.ipp>
#include <tilehal/tile/vector/transpose.ipp>

}

#undef TILEHAL_REGISTER
#undef TILEHAL_HAS_FLOAT16
#undef TILEHAL_LANEWISE
#undef TILEHAL_TARGET

#endif
