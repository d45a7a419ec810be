#pragma once

#include <tilehal/core/failure.hpp>
#include <tilehal/core/integer.hpp>
#include <tilehal/core/value.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

// A constant that fails its check calls one of these. They have no definition, so the compiler
// stops and prints the name.
void constant_is_negative();
void constant_is_below_its_range();
void constant_is_too_large();

/// A variable that is not const, and so cannot be a constant. A constructor that takes one by
/// reference comes before its twin that takes a constant by value, which ends in an empty pack.
/// By value, a lambda need not capture the constant.
template <class T>
concept variable = !std::is_const_v<T>;

/// Reads a variable that the caller did not mark, so that the compiler's error names this.
template <class T> constexpr T a_run_time_value_must_say_checked_or_masked(const T& value) {
  return value;
}

/// `value` modulo `count`, from 0 up even for a negative value.
template <integer T> TILEHAL_INLINE constexpr std::uint64_t residue(T value, std::uint64_t count) {
  const auto number = +static_cast<number_t<T>>(value);
  using whole = std::conditional_t<(sizeof number > 8), decltype(number), std::uint64_t>;
  if (is_negative(number))
    return count - 1 -
           static_cast<std::uint64_t>(static_cast<whole>(~number) % static_cast<whole>(count));
  return static_cast<std::uint64_t>(static_cast<whole>(number) % static_cast<whole>(count));
}

/// `value` if it is in `Minimum..Maximum`, and otherwise one of its members, by wrapping around.
template <std::int64_t Minimum, std::uint64_t Maximum, integer T>
TILEHAL_INLINE constexpr std::uint64_t wrapped(T value) {
  constexpr auto lowest = static_cast<std::uint64_t>(Minimum);
  constexpr std::uint64_t span = Maximum - lowest;
  if constexpr ((span & (span + 1)) == 0) {
    return lowest +
           ((static_cast<std::uint64_t>(+static_cast<number_t<T>>(value)) - lowest) & span);
  } else {
    constexpr std::uint64_t start = residue(Minimum, span + 1);
    const std::uint64_t place = residue(value, span + 1);
    return lowest + (place >= start ? place - start : place + (span + 1 - start));
  }
}

/// What a failed check calls a `bounded` that has no name.
struct unnamed {
  static constexpr const char* name = "value";
};

}

/// An integer in `Minimum..Maximum`. As a parameter type it gives a driver's own functions the
/// library's rule: the compiler checks a constant, and a run-time value says `checked` or `masked`
/// unless its type always fits. It then fits, with no second check, wherever its range does.
/// `Subject::name` is what a failure calls it.
template <std::int64_t Minimum, std::uint64_t Maximum, class Subject = detail::unnamed>
  requires(Minimum < 0 ? Maximum <= INT64_MAX : static_cast<std::uint64_t>(Minimum) <= Maximum)
class bounded {
public:
  static constexpr std::int64_t minimum = Minimum;
  static constexpr std::uint64_t maximum = Maximum;
  using value_type =
      std::conditional_t<(Minimum < 0),
                         std::conditional_t<(Minimum >= INT32_MIN && Maximum <= INT32_MAX),
                                            std::int32_t, std::int64_t>,
                         std::conditional_t<(Maximum <= UINT32_MAX), std::uint32_t, std::uint64_t>>;

  template <integer T, class... None>
    requires(!detail::always_in_range<T>(Minimum, Maximum))
  consteval bounded(T constant, None...) : value_{convert(constant)} {
    if (Minimum >= 0 && detail::is_negative(constant))
      detail::constant_is_negative();
    if (!detail::in_range(constant, INT64_MIN, Maximum) && !detail::is_negative(constant))
      detail::constant_is_too_large();
    if (!detail::in_range(constant, Minimum, Maximum))
      detail::constant_is_below_its_range();
  }

  template <detail::variable T>
    requires(integer<T> && !detail::always_in_range<T>(Minimum, Maximum))
  consteval bounded(T& given)
      : bounded{detail::a_run_time_value_must_say_checked_or_masked(given)} {}

  template <integer T>
    requires(detail::always_in_range<T>(Minimum, Maximum))
  TILEHAL_INLINE constexpr bounded(T given) : value_{convert(given)} {}

  template <ranged_number T>
    requires(T::minimum >= Minimum && T::maximum <= Maximum)
  TILEHAL_INLINE constexpr bounded(T narrower) : value_{convert(narrower.value())} {}

  template <integer T>
  TILEHAL_INLINE constexpr bounded(checked_value<T> given) : value_{convert(given.value)} {
    require_in_range(Subject::name, given.value, Minimum, Maximum);
  }

  template <integer T>
  TILEHAL_INLINE constexpr bounded(masked_value<T> given)
      : value_{static_cast<value_type>(detail::wrapped<Minimum, Maximum>(given.value))} {}

  [[nodiscard]] TILEHAL_INLINE constexpr value_type value() const { return value_; }
  TILEHAL_INLINE constexpr operator value_type() const { return value_; }

private:
  template <integer T> TILEHAL_INLINE static constexpr value_type convert(T value) {
    return static_cast<value_type>(+static_cast<detail::number_t<T>>(value));
  }

  value_type value_;
};

}
