#pragma once

#if defined(__x86_64__)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/panel.hpp>

#include <cstddef>
#include <cstdint>

#include <immintrin.h>

#define TILEHAL_AVX2 [[gnu::target("avx2")]]

namespace tilehal::inline TILEHAL_ABI::detail {

/// The `line_maker` for AVX2.
class avx2_lines {
public:
  template <std::size_t Piece>
  TILEHAL_AVX2 static void copy(std::uint8_t* to, const std::uint8_t* from, std::size_t step,
                                std::size_t leap, store_kind kind) {
    if constexpr (Piece == 16)
      store(to, load_halves(from, step), load_halves(from + leap, step), kind);
    else
      store(to, load(from), load(from + (Piece == 32 ? step : 32)), kind);
  }

  TILEHAL_AVX2 static void narrow(std::uint8_t* to, const std::uint8_t* from, std::size_t pitch,
                                  store_kind kind) {
    store(to, narrow_row(from), narrow_row(from + pitch), kind);
  }

  template <std::size_t In>
  TILEHAL_AVX2 static void encode(std::uint8_t* to, std::uint8_t* exponents,
                                  const std::uint8_t* from, std::size_t pitch, bool twice) {
    const __m256i upper = encode_pair<In>(exponents, from, pitch, twice);
    const __m256i lower = encode_pair<In>(exponents + 2, from + 2 * pitch, pitch, twice);
    store(to, upper, lower, store_kind::cached);
  }

private:
  TILEHAL_AVX2 static __m256i each(int value) {
    return _mm256_set1_epi16(static_cast<short>(value));
  }

  TILEHAL_AVX2 static __m256i load(const std::uint8_t* from) {
    return _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(from));
  }

  TILEHAL_AVX2 static __m256i load_halves(const std::uint8_t* from, std::size_t step) {
    return _mm256_loadu2_m128i(reinterpret_cast<const __m128i_u*>(from + step),
                               reinterpret_cast<const __m128i_u*>(from));
  }

  TILEHAL_AVX2 static void store(std::uint8_t* to, __m256i first, __m256i second, store_kind kind) {
    if (kind == store_kind::cached) {
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(to), first);
      _mm256_storeu_si256(reinterpret_cast<__m256i_u*>(to + 32), second);
    } else if (kind == store_kind::streamed64) {
      _mm256_stream_si256(reinterpret_cast<__m256i*>(to), first);
      _mm256_stream_si256(reinterpret_cast<__m256i*>(to + 32), second);
    } else {
      auto* quarters = reinterpret_cast<__m128i*>(to);
      _mm_stream_si128(quarters, _mm256_castsi256_si128(first));
      _mm_stream_si128(quarters + 1, _mm256_extracti128_si256(first, 1));
      _mm_stream_si128(quarters + 2, _mm256_castsi256_si128(second));
      _mm_stream_si128(quarters + 3, _mm256_extracti128_si256(second, 1));
    }
  }

  /// The upper halves of 16 words; each 128-bit lane takes four from `a`, then four from `b`.
  TILEHAL_AVX2 static __m256i upper_halves(__m256i a, __m256i b) {
    return _mm256_packs_epi32(_mm256_srai_epi32(a, 16), _mm256_srai_epi32(b, 16));
  }

  /// `value`, or zero where the Float16_b magnitude beside it has no exponent.
  TILEHAL_AVX2 static __m256i unless_tiny(__m256i value, __m256i magnitude) {
    return _mm256_and_si256(value, _mm256_cmpgt_epi16(magnitude, each(0x7F)));
  }

  TILEHAL_AVX2 static __m256i narrow_row(const std::uint8_t* from) {
    const __m256i a = load(from);
    const __m256i b = load(from + 32);
    const __m256i cut = upper_halves(a, b);
    const __m256i carry =
        _mm256_srli_epi16(upper_halves(_mm256_slli_epi32(a, 16), _mm256_slli_epi32(b, 16)), 15);
    const __m256i magnitude = _mm256_min_epu16(
        _mm256_add_epi16(_mm256_and_si256(cut, each(0x7FFF)), carry), each(0x7F80));
    const __m256i datums = _mm256_or_si256(magnitude, _mm256_and_si256(cut, each(0x8000)));
    return _mm256_permute4x64_epi64(unless_tiny(datums, magnitude), 0xD8);
  }

  /// Eight datums of one row as Float16_b in the low lane, and of the next row in the high lane.
  template <std::size_t In>
  TILEHAL_AVX2 static __m256i load_eights(const std::uint8_t* from, std::size_t pitch) {
    if constexpr (In == 2)
      return load_halves(from, pitch);
    else
      return upper_halves(load_halves(from, pitch), load_halves(from + 16, pitch));
  }

  template <std::size_t In> TILEHAL_AVX2 static __m256i magnitudes(__m256i datums, bool twice) {
    __m256i magnitude = _mm256_and_si256(datums, each(0x7FFF));
    if (In == 2 || twice)
      magnitude = _mm256_min_epu16(magnitude, each(0x7F80));
    if (!twice)
      return magnitude;
    if constexpr (In == 2)
      magnitude = unless_tiny(magnitude, magnitude);
    return _mm256_and_si256(_mm256_add_epi16(magnitude, each(1)), each(0xFFFE));
  }

  /// AVX2 cannot shift 16-bit lanes by varying counts. A rounding multiply by a power of two does,
  /// and the table gives that power, or zero for a shift of 8 or more.
  TILEHAL_AVX2 static __m256i align(__m256i magnitude, __m256i shared) {
    const __m256i powers = _mm256_set1_epi64x(0x0102'0408'1020'4080);
    const __m256i exponent = _mm256_srli_epi16(magnitude, 7);
    const __m256i index = _mm256_adds_epu8(_mm256_sub_epi16(shared, exponent), each(0x8078));
    const __m256i mantissa = _mm256_or_si256(
        _mm256_and_si256(_mm256_slli_epi16(magnitude, 7), each(0x3F80)), each(0x4000));
    return _mm256_sign_epi16(_mm256_mulhrs_epi16(mantissa, _mm256_shuffle_epi8(powers, index)),
                             exponent);
  }

  template <std::size_t In>
  TILEHAL_AVX2 static __m256i encode_pair(std::uint8_t* exponents, const std::uint8_t* from,
                                          std::size_t pitch, bool twice) {
    const __m256i left = load_eights<In>(from, pitch);
    const __m256i right = load_eights<In>(from + 8 * In, pitch);
    const __m256i left_size = magnitudes<In>(left, twice);
    const __m256i right_size = magnitudes<In>(right, twice);

    __m256i shared = _mm256_max_epu16(left_size, right_size);
    shared = _mm256_max_epu16(shared, _mm256_alignr_epi8(shared, shared, 8));
    shared = _mm256_max_epu16(shared, _mm256_alignr_epi8(shared, shared, 4));
    shared = _mm256_max_epu16(shared, _mm256_alignr_epi8(shared, shared, 2));
    shared = _mm256_srli_epi16(shared, 7);
    exponents[0] = static_cast<std::uint8_t>(_mm256_extract_epi8(shared, 0));
    exponents[1] = static_cast<std::uint8_t>(_mm256_extract_epi8(shared, 16));

    // Packing saturates 128 to 127, and keeps signs.
    const __m256i sizes = _mm256_packs_epi16(align(left_size, shared), align(right_size, shared));
    const __m256i signs = _mm256_and_si256(_mm256_packs_epi16(left, right), each(0x8080));
    return _mm256_or_si256(sizes, _mm256_sign_epi8(signs, sizes));
  }
};

TILEHAL_AVX2 [[gnu::flatten]] inline void convert_with_avx2(const panel& work) {
  convert_panel<avx2_lines>(work);
}

}

#undef TILEHAL_AVX2

#endif
