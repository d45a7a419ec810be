#pragma once

#include <tilehal/core/config.hpp>

// A compiler goes on after `#error`, but stops at a file that it cannot find.
#if __cplusplus < 202002L
#include "stopping here, since tilehal needs C++20"
#endif

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// What a value, an index or a coordinate may be made of: an integer, `std::byte`, an unscoped
/// enum, which C code uses for plain constants, or a generated header's `Interrupt`. The header
/// marks that enum by declaring `Is_number` for it.
template <class T>
concept integer = std::is_integral_v<T> || std::is_same_v<T, std::byte> ||
                  (std::is_enum_v<T> &&
                   (std::is_convertible_v<T, int> || requires(T value) { Is_number(value); }));

/// A number that knows its range: a `bounded`, or a tile's column or row.
template <class T>
concept ranged_number = requires(T number) {
  static_cast<std::int64_t>(T::minimum);
  static_cast<std::uint64_t>(T::maximum);
  requires integer<typename T::value_type>;
  number.value();
};

namespace detail {

template <bool> struct choice {
  template <class Then, class> using type = Then;
};
template <> struct choice<false> {
  template <class, class Else> using type = Else;
};

/// Gives what `std::conditional_t` gives, without instantiating a class for each use.
template <bool Condition, class Then, class Else>
using if_t = typename choice<Condition>::template type<Then, Else>;

template <class T> struct number_type {
  using type = T;
};
template <> struct number_type<char> {
  using type = unsigned char;
};
template <class T>
  requires std::is_enum_v<T>
struct number_type<T> : number_type<std::underlying_type_t<T>> {};

/// The arithmetic type that `T` counts as. `char` is unsigned on every target.
template <class T> using number_t = typename number_type<T>::type;

template <unsigned Bits> struct smallest_unsigned {
  using type =
      if_t<(Bits <= 8), std::uint8_t,
           if_t<(Bits <= 16), std::uint16_t, if_t<(Bits <= 32), std::uint32_t, std::uint64_t>>>;
};

/// The smallest unsigned type with at least `Bits` bits, up to 64.
template <unsigned Bits> using uint_t = typename smallest_unsigned<Bits>::type;

/// A word with its lowest `count` bits set. A count of 64 or more sets them all.
constexpr std::uint64_t low_bits(unsigned count) {
  return count >= 64 ? ~std::uint64_t{0} : (std::uint64_t{1} << count) - 1;
}

/// How many bits `value` needs.
constexpr unsigned bits_needed(std::uint64_t value) {
  return value == 0 ? 0 : 64 - static_cast<unsigned>(__builtin_clzll(value));
}

template <integer T> TILEHAL_INLINE constexpr bool is_negative(T value) {
  if constexpr (std::is_signed_v<number_t<T>>)
    return static_cast<number_t<T>>(value) < 0;
  else
    return false;
}

/// Whether `minimum <= value <= maximum`, as numbers, with nothing narrowed first.
template <integer T>
TILEHAL_INLINE constexpr bool in_range(T value, std::int64_t minimum, std::uint64_t maximum) {
  const auto number = static_cast<number_t<T>>(value);
  if constexpr (std::is_signed_v<number_t<T>>)
    if (number < 0)
      return static_cast<std::common_type_t<number_t<T>, std::int64_t>>(number) >= minimum;
  // Comparing in 32 bits needs no 64-bit code. It also lets the compiler use one subtraction both
  // for this check and for encoding a minus-one field.
  if constexpr (sizeof(number) <= 4)
    if (maximum <= UINT32_MAX)
      return static_cast<std::uint32_t>(number) <= static_cast<std::uint32_t>(maximum) &&
             (minimum <= 0 ||
              static_cast<std::uint32_t>(number) >= static_cast<std::uint32_t>(minimum));
  const auto positive = static_cast<std::common_type_t<number_t<T>, std::uint64_t>>(+number);
  return positive <= static_cast<decltype(positive)>(maximum) &&
         (minimum <= 0 ||
          static_cast<std::uint64_t>(positive) >= static_cast<std::uint64_t>(minimum));
}

/// Whether every value of type `T` lies in the range.
template <integer T> constexpr bool always_in_range(std::int64_t minimum, std::uint64_t maximum) {
  using number = number_t<T>;
  if constexpr (sizeof(number) > 8) {
    return false;
  } else if constexpr (std::is_signed_v<number>) {
    const std::uint64_t largest = low_bits(8 * sizeof(number) - 1);
    return minimum <= -static_cast<std::int64_t>(largest) - 1 && largest <= maximum;
  } else {
    return minimum <= 0 &&
           low_bits(std::is_same_v<number, bool> ? 1 : 8 * sizeof(number)) <= maximum;
  }
}

}
}
