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

}

/// What fills out the tiles at a matrix's edges. A floating-point value, such as `7.0f`, is that
/// number. An integer, such as `0x40E0`, is the bits of a datum in the matrix's format.
class padding_value {
public:
  constexpr padding_value() = default;

  template <detail::acts_as_integer T>
  constexpr padding_value(const T& bits) : words_{{static_cast<std::uint32_t>(bits), 0}} {}

  template <class T>
    requires(!detail::acts_as_integer<T> && std::is_convertible_v<const T&, double>)
  constexpr padding_value(const T& value)
      : words_(std::bit_cast<two_words>(static_cast<double>(value))), is_number_(true) {}

  /// The bits that were given, or those of a number as a Float32.
  constexpr operator std::uint32_t() const { return bits_in(data_format::Float32); }

  constexpr padding_value& operator|=(std::uint32_t bits) { return *this = *this | bits; }
  constexpr padding_value& operator&=(std::uint32_t bits) { return *this = *this & bits; }
  constexpr padding_value& operator^=(std::uint32_t bits) { return *this = *this ^ bits; }
  constexpr padding_value& operator<<=(std::uint32_t count) { return *this = *this << count; }
  constexpr padding_value& operator>>=(std::uint32_t count) { return *this = *this >> count; }

  /// The padding as a datum of `format`. A number is rounded to nearest for Float32, Float16_b and
  /// Float16, and fails if it is too large. Lf8 and the integer formats must hold it exactly;
  /// negative integers are in two's complement.
  [[nodiscard]] constexpr std::uint32_t bits_in(data_format format) const {
    if (!is_number_)
      return words_.word[0];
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
  /// The bits in the first word, or a `double` in both. A `double` member would enlarge `tiling`.
  struct two_words {
    std::uint32_t word[2];
  };

  [[nodiscard]] constexpr double number() const { return std::bit_cast<double>(words_); }

  static constexpr void require_fit(bool fits) {
    require(fits, "padding", "the matrix's format cannot hold this number");
  }

  [[nodiscard]] constexpr std::uint32_t whole_number(double minimum, double maximum) const {
    require_fit(number() >= minimum && number() <= maximum);
    const auto whole = static_cast<std::int64_t>(number());
    require_fit(static_cast<double>(whole) == number());
    return static_cast<std::uint32_t>(whole);
  }

  /// `overflow` is the least magnitude that would round to infinity in the matrix's format.
  [[nodiscard]] constexpr std::uint32_t float32(double overflow) const {
    const bool finite = (std::bit_cast<std::uint64_t>(number()) >> 52 & 0x7FF) != 0x7FF;
    require_fit(!finite || (number() > -overflow && number() < overflow));
    return std::bit_cast<std::uint32_t>(static_cast<float>(number()));
  }

  /// An Lf8 is the upper byte of a Float16.
  [[nodiscard]] constexpr std::uint32_t lf8() const {
    const std::uint32_t exact = float32(0x1p16);
    const std::uint32_t upper_byte = detail::scalar::ieee_to_float16(exact) >> 8;
    require_fit(detail::scalar::ieee_from_float16(upper_byte << 8) == exact);
    return upper_byte;
  }

  two_words words_{};
  bool is_number_ = false;
};

}
