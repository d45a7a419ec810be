#pragma once

#if defined(__aarch64__) && defined(__ARM_NEON)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/kernel.hpp>

#include <cstddef>
#include <cstdint>

#include <arm_neon.h>

#define TILEHAL_TARGET
#define TILEHAL_LANEWISE TILEHAL_KERNEL_STEP

// The kernels for NEON. Every instruction set supplies the operations below. In a wider vector,
// those on `bytes` treat each 16-byte lane by itself.
namespace tilehal::inline TILEHAL_ABI::detail::neon {

inline constexpr std::size_t vector_size = 16;

#include <tilehal/tile/vector/vectors.ipp>

/// Puts `value` in every lane.
TILEHAL_LANEWISE bytes repeat(lane value) { return value; }

/// Loads `Size` bytes of each face row from `row` on, one row to a lane.
template <std::size_t Size> TILEHAL_LANEWISE bytes load_rows(const quad& from, std::size_t row) {
  return load_lane<Size>(from[row]);
}

/// Loads face rows from `row` on, one to a lane, so that plane n holds byte n of every datum.
TILEHAL_LANEWISE void load_planes(bytes (&plane)[2], const quad& from, std::size_t row) {
  const uint8x16x2_t loaded = vld2q_u8(from[row]);
  plane[0] = loaded.val[0];
  plane[1] = loaded.val[1];
}

TILEHAL_LANEWISE void load_planes(bytes (&plane)[4], const quad& from, std::size_t row) {
  const uint8x16x4_t loaded = vld4q_u8(from[row]);
  plane[0] = loaded.val[0];
  plane[1] = loaded.val[1];
  plane[2] = loaded.val[2];
  plane[3] = loaded.val[3];
}

/// Loads one vector's worth of datums that have `Size` bytes each, and widens them to words.
template <std::size_t Size> TILEHAL_LANEWISE word load_widened(const std::uint8_t* from) {
  if constexpr (Size == 1)
    return vmovl_u16(vget_low_u16(vmovl_u8(vcreate_u8(load<std::uint32_t>(from)))));
  else if constexpr (Size == 2)
    return vmovl_u16(load<uint16x4_t>(from));
  else
    return load<word>(from);
}

/// Narrows a face row's datums to 16 bits. If they fill two vectors, `index` says which to return.
TILEHAL_LANEWISE halves narrowed_to_halves(const word (&row)[4], std::size_t index) {
  return vuzp1q_u16(halves(row[2 * index]), halves(row[2 * index + 1]));
}

/// Loads each lane from `distance` bytes past the one before. Only `transpose.ipp` needs this.
TILEHAL_LANEWISE bytes load_lanes(const std::uint8_t* first, std::size_t /*distance*/) {
  return load<lane>(first);
}

/// Has `Value` in every byte.
template <std::uint8_t Value> TILEHAL_LANEWISE bytes splat() { return bytes{} + Value; }

/// Joins the first 8 bytes of each lane.
TILEHAL_LANEWISE auto first_halves(bytes value) { return vget_low_u8(value); }

/// Stores past the cache, where the instruction set has a way. NEON's intrinsics have none.
TILEHAL_LANEWISE void stream(std::uint8_t* to, lane value) { vst1q_u8(to, value); }

/// Picks bytes of `table` by the low 4 bits of each index. An index from 128 up gives zero.
TILEHAL_LANEWISE bytes look_up_bytes(bytes table, bytes index) {
  return vqtbl1q_u8(table, index & 0x8F);
}

/// Alternates elements of `Size` bytes from the first halves of `a` and `b`.
template <std::size_t Size> TILEHAL_LANEWISE bytes interleave_low(bytes a, bytes b) {
  return Size == 1   ? bytes(vzip1q_u8(a, b))
         : Size == 2 ? bytes(vzip1q_u16(halves(a), halves(b)))
                     : bytes(vzip1q_u32(word(a), word(b)));
}

/// Alternates elements of `Size` bytes from the second halves of `a` and `b`.
template <std::size_t Size> TILEHAL_LANEWISE bytes interleave_high(bytes a, bytes b) {
  return Size == 1   ? bytes(vzip2q_u8(a, b))
         : Size == 2 ? bytes(vzip2q_u16(halves(a), halves(b)))
                     : bytes(vzip2q_u32(word(a), word(b)));
}

/// Returns `a - b`, or zero where that would be negative.
TILEHAL_LANEWISE bytes subtract_saturating(bytes a, bytes b) { return vqsubq_u8(a, b); }

/// Returns `(a + b + 1) / 2` for 16-bit elements, without overflow.
TILEHAL_LANEWISE bytes average_halves(bytes a, bytes b) {
  return bytes(vrhaddq_u16(halves(a), halves(b)));
}

/// Returns the low byte of each product.
TILEHAL_LANEWISE bytes multiply(bytes a, bytes b) { return a * b; }

/// Keeps the top `Bits` bits of a byte whose `rank` is 8, and one bit fewer for each rank below
/// that. It rounds ties up, and saturates at 127.
template <std::size_t Bits> TILEHAL_LANEWISE bytes keep_top_bits(bytes value, bytes rank) {
  const bytes shifted = vrshlq_u8(value, signed_bytes(rank - std::uint8_t{16 - Bits}));
  return minimum(shifted, bytes{} + 127);
}

/// Returns `sign`, which is 0 or 128, or zero where `test` is zero. `test` is below 128.
TILEHAL_LANEWISE bytes sign_unless_zero(bytes sign, bytes test) {
  return sign & bytes(vtstq_u8(test, test));
}

#include <tilehal/tile/vector/kernels.ipp>
#include <tilehal/tile/vector/transpose.ipp>

}

#undef TILEHAL_LANEWISE
#undef TILEHAL_TARGET

#endif
