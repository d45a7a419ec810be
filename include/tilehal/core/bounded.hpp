#pragma once

#include <tilehal/core/failure.hpp>
#include <tilehal/core/integer.hpp>
#include <tilehal/core/string_constant.hpp>
#include <tilehal/core/value.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

// A constant that fails its check calls one of these. They have no definition, so the compiler
// stops, and prints the function's name with what the constant was for and the range that it takes.
template <auto name, auto range> void constant_is_negative();
template <auto name, auto range> void constant_is_below_its_range();
template <auto name, auto range> void constant_is_too_large();

/// Does nothing but show its template arguments in the compiler's error.
template <auto name, auto range> constexpr bool takes_a_constant_or_checked_or_masked() {
  return true;
}

// The first line of an error from Clang, and from GCC since 14, shows only the constructor that
// checks a constant. These macros put the name and the range on that line: Clang prints the
// constructor's template arguments, and GCC its arguments.
#if defined(__clang__)
#define TILEHAL_SHOWING(name, range)                                                               \
  , auto = (name), auto = (range), auto = ::tilehal::detail::ways_to_pass_a_value
#else
#define TILEHAL_SHOWING(name, range)
#endif
#if !defined(__clang__) && __GNUC__ >= 14
#define TILEHAL_SHOWN(name, range)                                                                 \
  , bool = ::tilehal::detail::takes_a_constant_or_checked_or_masked<name, range>()
#else
#define TILEHAL_SHOWN(name, range)
#endif

inline constexpr string_constant ways_to_pass_a_value{"a constant, checked(x) or masked(x)"};

/// A variable that is not const, and so cannot be a constant. A class that checks constants has two
/// constructors. The one that takes a `variable` by reference reports the error; it wins overload
/// resolution because the other ends in an empty pack. The other takes a constant by value, so that
/// a lambda need not capture it.
template <class T>
concept variable = !std::is_const_v<T>;

/// A `variable`, unless the error shows `TILEHAL_SHOWN`, which says what to do already. Beside that
/// default argument, the empty pack would not decide between the two constructors.
template <class T>
concept unshown_variable =
#if !defined(__clang__) && __GNUC__ >= 14
    false;
#else
    variable<T>;
#endif

/// Reads a variable that was passed without `checked` or `masked`. The compiler cannot do that, so
/// its error shows this function's name, which tells the user what to do.
template <class T> constexpr T a_run_time_value_must_say_checked_or_masked(const T& value) {
  return value;
}

/// `value % count`, by shifts and subtractions. One copy serves a whole program.
template <class Unsigned>
TILEHAL_COLD constexpr Unsigned slow_remainder(Unsigned value, Unsigned count) {
  while (value >= count) {
    Unsigned multiple = count;
    while (multiple <= value >> 1)
      multiple <<= 1;
    value -= multiple;
  }
  return value;
}

/// `value % Count`, for a target that cannot divide. A value that is in range costs one comparison.
template <std::uint64_t Count, class Unsigned>
TILEHAL_INLINE constexpr Unsigned remainder_without_division(Unsigned value) {
  if (value >= Count) [[unlikely]]
    return slow_remainder(value, static_cast<Unsigned>(Count));
  return value;
}

/// Whether the target has an instruction that divides a `T`. Otherwise `%` links a library routine
/// of several hundred bytes.
template <class T>
inline constexpr bool divides_in_hardware =
#if (defined(__arm__) && !defined(__ARM_FEATURE_IDIV)) ||                                          \
    (defined(__riscv) && !defined(__riscv_div))
    false;
#else
    sizeof(T) <= sizeof(void*);
#endif

/// `value` modulo `Count`. The result is not negative, even if `value` is.
template <std::uint64_t Count, integer T> TILEHAL_INLINE constexpr auto modulo(T value) {
  const auto number = +static_cast<number_t<T>>(value);
  using whole = std::common_type_t<std::make_unsigned_t<decltype(+number)>,
                                   uint_t<(Count <= UINT32_MAX ? 32 : 64)>>;
  const bool negative = is_negative(number);
  auto rest = static_cast<whole>(negative ? ~number : number);
  if constexpr (divides_in_hardware<whole>)
    rest %= static_cast<whole>(Count);
  else
    rest = remainder_without_division<Count>(rest);
  return static_cast<uint_t<(Count <= UINT32_MAX ? 32 : 64)>>(negative ? Count - 1 - rest : rest);
}

/// `value` if it is in `Minimum..Maximum`. Any other value wraps around into that range.
template <class Result, std::int64_t Minimum, std::uint64_t Maximum, integer T>
TILEHAL_INLINE constexpr Result wrapped(T value) {
  using bits = std::make_unsigned_t<Result>;
  constexpr std::uint64_t span = Maximum - static_cast<std::uint64_t>(Minimum);
  constexpr auto lowest = static_cast<bits>(Minimum);
  if constexpr ((span & (span + 1)) == 0) {
    return static_cast<Result>(
        lowest + ((static_cast<bits>(+static_cast<number_t<T>>(value)) - lowest) & bits{span}));
  } else {
    constexpr bits count = span + 1, start = static_cast<bits>(modulo<count>(Minimum));
    const bits rest = modulo<count>(value);
    return static_cast<Result>(lowest + (rest >= start ? rest - start : rest + (count - start)));
  }
}

/// The range of a `ranged_number`, as its base class. If a small class had these 64-bit constants
/// as its own members, GCC for Arm would print a note on the ABI wherever one is passed.
template <std::int64_t Minimum, std::uint64_t Maximum> struct number_limits {
  static constexpr std::int64_t minimum = Minimum;
  static constexpr std::uint64_t maximum = Maximum;
};

/// Supplies the name in a failure's message when a `bounded` has no name of its own.
struct unnamed {
  static constexpr const char* name = "value";
};

}

/// An integer in `Minimum..Maximum`. Use it as a parameter type to have a driver's own arguments
/// checked as field values are: the compiler checks a constant, and a run-time value needs
/// `checked` or `masked` unless its type always fits. A field or index whose range includes this
/// one takes it with no second check. `Subject::name` names it in a failure's message.
template <std::int64_t Minimum, std::uint64_t Maximum, class Subject = detail::unnamed>
  requires(Minimum < 0 ? Maximum <= INT64_MAX : static_cast<std::uint64_t>(Minimum) <= Maximum)
class bounded : public detail::number_limits<Minimum, Maximum> {
  using name = detail::named_by<Subject>;
  using range = detail::range_of<Minimum, Maximum>;

public:
  /// The integer type that holds the value: of 32 bits if the range allows, and otherwise of 64.
  using value_type = detail::if_t<
      (Minimum < 0),
      detail::if_t<(Minimum >= INT32_MIN && Maximum <= INT32_MAX), std::int32_t, std::int64_t>,
      detail::if_t<(Maximum <= UINT32_MAX), std::uint32_t, std::uint64_t>>;

  template <integer T,
            class... None TILEHAL_SHOWING(detail::spelling<name>, detail::spelling<range>)>
    requires(!detail::always_in_range<T>(Minimum, Maximum))
  consteval bounded(T constant TILEHAL_SHOWN(detail::spelling<name>, detail::spelling<range>),
                    None...)
      : value_{convert(constant)} {
    if (Minimum >= 0 && detail::is_negative(constant))
      detail::constant_is_negative<detail::spelling<name>, detail::spelling<range>>();
    if (!detail::in_range(constant, INT64_MIN, Maximum) && !detail::is_negative(constant))
      detail::constant_is_too_large<detail::spelling<name>, detail::spelling<range>>();
    if (!detail::in_range(constant, Minimum, Maximum))
      detail::constant_is_below_its_range<detail::spelling<name>, detail::spelling<range>>();
  }

  template <detail::unshown_variable T TILEHAL_SHOWING(detail::spelling<name>,
                                                       detail::spelling<range>)>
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
  TILEHAL_CALL constexpr bounded(checked_value<T> given) : value_{convert(given.value)} {
    require_in_range(Subject::name, given.value, Minimum, Maximum);
  }

  template <integer T>
  TILEHAL_CALL constexpr bounded(masked_value<T> given)
      : value_{detail::wrapped<value_type, Minimum, Maximum>(given.value)} {}

  /// The value, as a plain integer.
  [[nodiscard]] TILEHAL_INLINE constexpr value_type value() const { return value_; }
  TILEHAL_INLINE constexpr operator value_type() const { return value_; }

private:
  template <integer T> TILEHAL_INLINE static constexpr value_type convert(T value) {
    return static_cast<value_type>(+static_cast<detail::number_t<T>>(value));
  }

  value_type value_;
};

}
