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

/// Reads a value that the caller did not mark. For a variable, the compiler's error names this.
template <class T> constexpr T a_run_time_value_must_say_checked_or_masked(const T& value) {
  return value;
}

/// `value` if it is in `Minimum..Maximum`, and otherwise one of its members, by wrapping around.
template <std::int64_t Minimum, std::uint64_t Maximum, integer T>
TILEHAL_INLINE constexpr std::uint64_t wrapped(T value) {
  constexpr auto lowest = static_cast<std::uint64_t>(Minimum);
  constexpr std::uint64_t span = Maximum - lowest;
  using word = std::conditional_t<(span < UINT32_MAX), std::uint32_t, std::uint64_t>;
  const auto above = static_cast<word>(static_cast<word>(+static_cast<number_t<T>>(value)) -
                                       static_cast<word>(lowest));
  if constexpr (span == UINT64_MAX)
    return lowest + above;
  else
    return lowest + above % static_cast<word>(span + 1);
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

  template <integer T>
    requires(!detail::always_in_range<T>(Minimum, Maximum))
  consteval bounded(const T& constant)
      : value_{convert(detail::a_run_time_value_must_say_checked_or_masked(constant))} {
    if (Minimum >= 0 && detail::is_negative(constant))
      detail::constant_is_negative();
    if (!detail::in_range(constant, INT64_MIN, Maximum) && !detail::is_negative(constant))
      detail::constant_is_too_large();
    if (!detail::in_range(constant, Minimum, Maximum))
      detail::constant_is_below_its_range();
  }

  template <integer T>
    requires(detail::always_in_range<T>(Minimum, Maximum))
  TILEHAL_INLINE constexpr bounded(T given) : value_{convert(given)} {}

  template <std::int64_t Low, std::uint64_t High, class Other>
    requires(Low >= Minimum && High <= Maximum)
  TILEHAL_INLINE constexpr bounded(bounded<Low, High, Other> narrower)
      : value_{convert(narrower.value())} {}

  template <integer T>
  TILEHAL_INLINE constexpr bounded(checked_value<T> given) : value_{convert(given.value)} {
    require_in_range(Subject::name, given.value, Minimum, Maximum);
  }

  template <std::int64_t Low, std::uint64_t High, class Other>
  TILEHAL_INLINE constexpr bounded(checked_value<bounded<Low, High, Other>> given)
      : bounded{checked(given.value.value())} {}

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
