#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/datums.hpp>

#include <cstdint>

// How the matrix unit sums 16 products onto a datum of Dst. It adds in fixed point, at a scale that
// the largest exponents set. The ISA documentation leaves the steps open, so their sizes and ties
// are those of Tenstorrent's simulator, ttsim. A double holds every value here exactly.
namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// What a multiplier gets of a datum in one phase.
struct factor {
  double value = 0;
  double scale = 0; ///< the weight of the multiplier's top bit; 0 if the datum is zero

  /// The leading `width` bits of `datum`, or with `second` the `width` bits after those.
  static factor of(std::uint32_t datum, unsigned width, bool second) {
    const auto leading = [&](unsigned count) { return value_of(datum & ~0U << (24 - count)); };
    if (second)
      return {leading(2 * width) - leading(width), __builtin_fabs(leading(1)) / (1 << width)};
    return {leading(width), __builtin_fabs(leading(1))};
  }
};

inline double nearest_ties_away(double value, double step) {
  return __builtin_round(value / step) * step;
}

inline double nearest_ties_up(double value, double step) {
  return __builtin_floor(value / step + 0.5) * step;
}

/// The sum of eight products, each rounded to ten bits below the largest of their scales.
inline factor sum_of_eight(const factor* a, const factor* b) {
  factor sum;
  for (unsigned k = 0; k < 8; ++k)
    if (const double scale = a[k].scale * b[k].scale; scale > sum.scale)
      sum.scale = scale;
  if (sum.scale < 0x1p-126)
    return {};
  for (unsigned k = 0; k < 8; ++k)
    sum.value += nearest_ties_away(a[k].value * b[k].value, sum.scale * 0x1p-10);
  return sum;
}

/// `onto`, a Float32, plus the products of 16 pairs, before the rounding into Dst.
inline double dot_product(const factor* a, const factor* b, std::uint32_t onto, bool wide_dst) {
  factor upper = sum_of_eight(a, b);
  factor lower = sum_of_eight(a + 8, b + 8);
  double before = value_of(onto);
  const double scale =
      __builtin_fmax(__builtin_fmax(upper.scale, lower.scale), value_of(onto & exponent_bits));
  if (scale == 0)
    return 0;
  const auto align = [&](double step) {
    upper.value = nearest_ties_up(upper.value, step);
    lower.value = nearest_ties_up(lower.value, step);
    before = nearest_ties_away(before, step);
  };
  align(scale * 0x1p-23);
  if (!wide_dst)
    align(scale * 0x1p-10);
  return before + upper.value + lower.value;
}

}
