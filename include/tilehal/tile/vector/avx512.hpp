#pragma once

#if defined(__x86_64__)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/panel.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

#include <immintrin.h>

#define TILEHAL_AVX512 [[gnu::target("avx512f,avx512bw")]]

namespace tilehal::inline TILEHAL_ABI::detail {

/// The `line_maker` for AVX-512 F and BW.
class avx512_lines {
public:
  template <std::size_t Piece>
  TILEHAL_AVX512 static void copy(std::uint8_t* to, const std::uint8_t* from, std::size_t step,
                                  std::size_t leap, store_kind kind) {
    if constexpr (Piece == 16)
      store(to, load_quarters(from, step, leap), kind);
    else if constexpr (Piece == 32)
      store(to, load_halves(from, step), kind);
    else
      store(to, _mm512_loadu_si512(from), kind);
  }

  TILEHAL_AVX512 static void narrow(std::uint8_t* to, const std::uint8_t* from, std::size_t pitch,
                                    store_kind kind) {
    const __m512i cut = float32_halves(from, pitch, 1);
    const __m512i carry = _mm512_srli_epi16(float32_halves(from, pitch, 0), 15);
    const __m512i magnitude = _mm512_min_epu16(
        _mm512_add_epi16(_mm512_and_si512(cut, each(0x7FFF)), carry), each(0x7F80));
    const __m512i datums = _mm512_or_si512(magnitude, _mm512_and_si512(cut, each(0x8000)));
    store(to, _mm512_maskz_mov_epi16(has_exponent(magnitude), datums), kind);
  }

  template <std::size_t In>
  TILEHAL_AVX512 static void encode(std::uint8_t* to, std::uint8_t* exponents,
                                    const std::uint8_t* from, std::size_t pitch, bool twice) {
    // Each 128-bit lane gets one row: its first eight datums in `left`, the rest in `right`.
    const __m512i upper = load_two_rows<In>(from, pitch);
    const __m512i lower = load_two_rows<In>(from + 2 * pitch, pitch);
    const __m512i left = _mm512_maskz_shuffle_i64x2(all, upper, lower, 0x88);
    const __m512i right = _mm512_maskz_shuffle_i64x2(all, upper, lower, 0xDD);
    const __m512i left_size = magnitudes<In>(left, twice);
    const __m512i right_size = magnitudes<In>(right, twice);

    __m512i shared = _mm512_max_epu16(left_size, right_size);
    shared = _mm512_max_epu16(shared, _mm512_alignr_epi8(shared, shared, 8));
    shared = _mm512_max_epu16(shared, _mm512_alignr_epi8(shared, shared, 4));
    shared = _mm512_max_epu16(shared, _mm512_alignr_epi8(shared, shared, 2));
    shared = _mm512_srli_epi16(shared, 7);
    // Narrowing leaves a row's exponent in four bytes running.
    const int four = _mm_cvtsi128_si32(_mm_shuffle_epi8(_mm512_maskz_cvtepi32_epi8(0xFFFF, shared),
                                                        _mm_cvtsi32_si128(0x0C08'0400)));
    std::memcpy(exponents, &four, sizeof four);

    // Packing saturates 128 to 127, and keeps signs.
    const __m512i sizes = _mm512_packs_epi16(align(left_size, shared), align(right_size, shared));
    const __m512i signs = _mm512_and_si512(_mm512_packs_epi16(left, right), each(0x8080));
    _mm512_storeu_si512(to,
                        _mm512_maskz_add_epi8(_mm512_test_epi8_mask(sizes, sizes), sizes, signs));
  }

private:
  /// A mask that masks nothing. The unmasked intrinsics draw a false warning from GCC 12.
  static constexpr __mmask8 all = 0xFF;

  TILEHAL_AVX512 static __m512i each(int value) {
    return _mm512_set1_epi16(static_cast<short>(value));
  }

  TILEHAL_AVX512 static __m512i join(__m256i low, __m256i high) {
    return _mm512_maskz_inserti64x4(all, _mm512_castsi256_si512(low), high, 1);
  }

  TILEHAL_AVX512 static __m512i load_halves(const std::uint8_t* from, std::size_t step) {
    return join(_mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(from)),
                _mm256_loadu_si256(reinterpret_cast<const __m256i_u*>(from + step)));
  }

  TILEHAL_AVX512 static __m512i load_quarters(const std::uint8_t* from, std::size_t step,
                                              std::size_t leap) {
    const auto at = [from](std::size_t offset) {
      return reinterpret_cast<const __m128i_u*>(from + offset);
    };
    return join(_mm256_loadu2_m128i(at(step), at(0)),
                _mm256_loadu2_m128i(at(leap + step), at(leap)));
  }

  TILEHAL_AVX512 static void store(std::uint8_t* to, __m512i line, store_kind kind) {
    if (kind == store_kind::cached) {
      _mm512_storeu_si512(to, line);
    } else if (kind == store_kind::streamed64) {
      _mm512_stream_si512(reinterpret_cast<__m512i*>(to), line);
    } else {
      auto* quarters = reinterpret_cast<__m128i*>(to);
      _mm_stream_si128(quarters, _mm512_maskz_extracti32x4_epi32(all, line, 0));
      _mm_stream_si128(quarters + 1, _mm512_maskz_extracti32x4_epi32(all, line, 1));
      _mm_stream_si128(quarters + 2, _mm512_maskz_extracti32x4_epi32(all, line, 2));
      _mm_stream_si128(quarters + 3, _mm512_maskz_extracti32x4_epi32(all, line, 3));
    }
  }

  /// The lower (0) or upper (1) half of each Float32 in two face rows.
  TILEHAL_AVX512 static __m512i float32_halves(const std::uint8_t* from, std::size_t pitch,
                                               int half) {
    alignas(line_bytes) static constexpr std::uint16_t evens[] = {
        0,  2,  4,  6,  8,  10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30,
        32, 34, 36, 38, 40, 42, 44, 46, 48, 50, 52, 54, 56, 58, 60, 62};
    return _mm512_permutex2var_epi16(_mm512_loadu_si512(from),
                                     _mm512_or_si512(_mm512_load_si512(evens), each(half)),
                                     _mm512_loadu_si512(from + pitch));
  }

  template <std::size_t In>
  TILEHAL_AVX512 static __m512i load_two_rows(const std::uint8_t* from, std::size_t pitch) {
    return In == 2 ? load_halves(from, pitch) : float32_halves(from, pitch, 1);
  }

  TILEHAL_AVX512 static __mmask32 has_exponent(__m512i datums) {
    return _mm512_test_epi16_mask(datums, each(0x7F80));
  }

  template <std::size_t In> TILEHAL_AVX512 static __m512i magnitudes(__m512i datums, bool twice) {
    __m512i magnitude = _mm512_and_si512(datums, each(0x7FFF));
    if (In == 2 || twice)
      magnitude = _mm512_min_epu16(magnitude, each(0x7F80));
    if (!twice)
      return magnitude;
    const __mmask32 kept = In == 2 ? has_exponent(magnitude) : ~__mmask32{0};
    return _mm512_and_si512(_mm512_maskz_add_epi16(kept, magnitude, each(1)), each(0xFFFE));
  }

  /// Shifts each mantissa under the shared exponent; averaging with zero halves it, rounding up.
  TILEHAL_AVX512 static __m512i align(__m512i magnitude, __m512i shared) {
    const __m512i mantissa = _mm512_or_si512(_mm512_and_si512(magnitude, each(0x7F)), each(0x80));
    const __m512i shift = _mm512_sub_epi16(shared, _mm512_srli_epi16(magnitude, 7));
    return _mm512_maskz_avg_epu16(has_exponent(magnitude), _mm512_srlv_epi16(mantissa, shift),
                                  _mm512_setzero_si512());
  }
};

TILEHAL_AVX512 [[gnu::flatten]] inline void convert_with_avx512(const panel& work) {
  convert_panel<avx512_lines>(work);
}

}

#undef TILEHAL_AVX512

#endif
