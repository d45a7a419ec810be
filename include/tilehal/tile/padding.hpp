#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/numbers.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// An integer, or a type that acts as one in arithmetic.
template <class T>
concept acts_as_integer = std::is_integral_v<decltype(+std::declval<const T&>())>;

[[noreturn]] TILEHAL_COLD void fail_on_integer_padding(double integer, data_format format) {
  char problem[160];
  __builtin_snprintf(problem, sizeof problem,
                     "an integer is ambiguous for %s: write %.1f for the number, or "
                     "padding_value::from_bits(%.0f) for the bits",
                     format_name(format), integer, integer);
  fail("padding", problem);
}

}

/// What fills out the tiles at a matrix's edges: a number such as `7.0f`, or a datum's bits, as in
/// `padding_value::from_bits(0x40E0)`. An integer could mean either, so a floating format takes no
/// integer but 0.
class padding_value {
public:
  constexpr padding_value() = default;

  template <detail::acts_as_integer T>
  constexpr padding_value(const T& integer) : number_(static_cast<double>(+integer)) {}

  template <class T>
    requires(!detail::acts_as_integer<T> && std::is_convertible_v<const T&, double>)
  constexpr padding_value(const T& number)
      : number_(static_cast<double>(number)), given_as_(spelling::number) {}

  /// The padding whose datum, in the matrix's format, has these bits.
  static constexpr padding_value from_bits(std::uint32_t bits) {
    padding_value padding{bits};
    padding.given_as_ = spelling::bits;
    return padding;
  }

  /// The padding as a datum of `format`. A number is rounded to nearest for Float32, Float16_b and
  /// Float16, and fails if it is too large. Lf8 and the integer formats must hold it exactly;
  /// negative integers are in two's complement.
  [[nodiscard]] constexpr std::uint32_t bits_in(data_format format) const {
    const bool is_integer = given_as_ == spelling::integer;
    if (given_as_ == spelling::bits || (is_integer && number_ >= 0 && holds_integers(format))) {
      require(number_ < static_cast<double>(std::uint64_t{1} << datum_bits(format)), "padding",
              "it is wider than a datum of the matrix");
      return static_cast<std::uint32_t>(number_);
    }
    if (is_integer && number_ != 0 && !holds_integers(format))
      detail::fail_on_integer_padding(number_, format);
    switch (format) {
      case data_format::Int32: return whole_number(INT32_MIN, INT32_MAX);
      case data_format::UInt32: return whole_number(0, UINT32_MAX);
      case data_format::UInt16: return whole_number(0, UINT16_MAX);
      case data_format::Int8: return whole_number(INT8_MIN, INT8_MAX) & 0xFF;
      case data_format::UInt8: return whole_number(0, UINT8_MAX);
      case data_format::Float16_b: return detail::scalar::ieee_to_float16_b(float32(0x1.FFp127));
      case data_format::Float16: return detail::scalar::ieee_to_float16(float32(0x1.FFEp15));
      case data_format::Lf8: return lf8();
      default: return float32(0x1.FFFFFFp127);
    }
  }

private:
  enum class spelling : std::uint8_t { integer, number, bits };

  static constexpr bool holds_integers(data_format format) {
    using enum data_format;
    return format == Int32 || format == UInt32 || format == UInt16 || format == Int8 ||
           format == UInt8;
  }

  static constexpr void require_fit(bool fits) {
    require(fits, "padding", "the matrix's format cannot hold this number");
  }

  [[nodiscard]] constexpr std::uint32_t whole_number(double minimum, double maximum) const {
    require_fit(number_ >= minimum && number_ <= maximum);
    const auto whole = static_cast<std::int64_t>(number_);
    require_fit(static_cast<double>(whole) == number_);
    return static_cast<std::uint32_t>(whole);
  }

  /// `overflow` is the least magnitude that would round to infinity in the matrix's format.
  [[nodiscard]] constexpr std::uint32_t float32(double overflow) const {
    const bool finite = (std::bit_cast<std::uint64_t>(number_) >> 52 & 0x7FF) != 0x7FF;
    require_fit(!finite || (number_ > -overflow && number_ < overflow));
    return std::bit_cast<std::uint32_t>(static_cast<float>(number_));
  }

  /// An Lf8 is the upper byte of a Float16.
  [[nodiscard]] constexpr std::uint32_t lf8() const {
    const std::uint32_t exact = float32(0x1p16);
    const std::uint32_t upper_byte = detail::scalar::ieee_to_float16(exact) >> 8;
    require_fit(detail::scalar::ieee_from_float16(upper_byte << 8) == exact);
    return upper_byte;
  }

  double number_ = 0; ///< a `double` holds every 32-bit integer exactly
  spelling given_as_ = spelling::integer;
};

}
