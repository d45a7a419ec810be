#pragma once

#if defined(__aarch64__) && defined(__ARM_NEON)

#include <tilehal/core/config.hpp>
#include <tilehal/tile/vector/panel.hpp>

#include <cstddef>
#include <cstdint>

#include <arm_neon.h>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The `line_maker` for NEON, which has no streaming store among its intrinsics.
class neon_lines {
public:
  template <std::size_t Piece>
  static void copy(std::uint8_t* to, const std::uint8_t* from, std::size_t step, std::size_t leap,
                   store_kind /*kind*/) {
    const std::size_t second = Piece == 16 ? step : 16;
    const std::size_t third = Piece == 16 ? leap : Piece == 32 ? step : 32;
    const uint8x16_t quarters[] = {vld1q_u8(from), vld1q_u8(from + second), vld1q_u8(from + third),
                                   vld1q_u8(from + third + second)};
    vst1q_u8(to, quarters[0]);
    vst1q_u8(to + 16, quarters[1]);
    vst1q_u8(to + 32, quarters[2]);
    vst1q_u8(to + 48, quarters[3]);
  }

  static void narrow(std::uint8_t* to, const std::uint8_t* from, std::size_t pitch,
                     store_kind /*kind*/) {
    for (std::size_t quarter = 0; quarter < 4; ++quarter) {
      const std::uint8_t* eight = from + quarter / 2 * pitch + quarter % 2 * 32;
      const uint16x8_t cut = load_eight<4>(eight);
      const uint16x8_t rest = vuzp1q_u16(load(eight), load(eight + 16));
      const uint16x8_t magnitude =
          vminq_u16(vsraq_n_u16(vandq_u16(cut, each(0x7FFF)), rest, 15), each(0x7F80));
      const uint16x8_t datums = vbslq_u16(each(0x8000), cut, magnitude);
      vst1q_u8(to + 16 * quarter, vreinterpretq_u8_u16(unless_tiny(datums)));
    }
  }

  template <std::size_t In>
  static void encode(std::uint8_t* to, std::uint8_t* exponents, const std::uint8_t* from,
                     std::size_t pitch, bool twice) {
    for (std::size_t row = 0; row < 4; ++row) {
      const uint16x8_t left = load_eight<In>(from + row * pitch);
      const uint16x8_t right = load_eight<In>(from + row * pitch + 8 * In);
      const uint16x8_t left_size = magnitudes<In>(left, twice);
      const uint16x8_t right_size = magnitudes<In>(right, twice);
      const uint8x16_t exponent = vshrn_high_n_u16(vshrn_n_u16(left_size, 7), right_size, 7);
      const uint8x16_t mantissa =
          vandq_u8(vorrq_u8(vmovn_high_u16(vmovn_u16(left_size), right_size), vdupq_n_u8(0x80)),
                   vtstq_u8(exponent, exponent));
      exponents[row] = vmaxvq_u8(exponent);

      // A negative count shifts right, with rounding; its complement is the gap in exponents.
      const uint8x16_t gap =
          vminq_u8(vsubq_u8(vdupq_n_u8(exponents[row]), exponent), vdupq_n_u8(8));
      const uint8x16_t sizes =
          vminq_u8(vrshlq_u8(mantissa, vreinterpretq_s8_u8(vmvnq_u8(gap))), vdupq_n_u8(127));
      const uint8x16_t signs = vshrn_high_n_u16(vshrn_n_u16(left, 8), right, 8);
      vst1q_u8(to + 16 * row,
               vandq_u8(vbslq_u8(vdupq_n_u8(0x80), signs, sizes), vtstq_u8(sizes, sizes)));
    }
  }

private:
  static uint16x8_t each(std::uint16_t value) { return vdupq_n_u16(value); }

  static uint16x8_t load(const std::uint8_t* from) { return vreinterpretq_u16_u8(vld1q_u8(from)); }

  /// Eight datums, cut to Float16_b.
  template <std::size_t In> static uint16x8_t load_eight(const std::uint8_t* from) {
    return In == 2 ? load(from) : vuzp2q_u16(load(from), load(from + 16));
  }

  static uint16x8_t unless_tiny(uint16x8_t datums) {
    return vandq_u16(datums, vtstq_u16(datums, each(0x7F80)));
  }

  template <std::size_t In> static uint16x8_t magnitudes(uint16x8_t datums, bool twice) {
    uint16x8_t magnitude = vandq_u16(datums, each(0x7FFF));
    if (In == 2 || twice)
      magnitude = vminq_u16(magnitude, each(0x7F80));
    if (!twice)
      return magnitude;
    return vandq_u16(vaddq_u16(In == 2 ? unless_tiny(magnitude) : magnitude, each(1)),
                     each(0xFFFE));
  }
};

inline void convert_with_neon(const panel& work) { convert_panel<neon_lines>(work); }

}

#endif
