#pragma once

#include <tilehal/access/field_traits.hpp>
#include <tilehal/core/bounded.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/field_check.hpp>
#include <tilehal/core/value.hpp>

#include <cstdint>
#include <type_traits>

// How a value becomes a field's bits. core/field_check.hpp has the rule that it must pass.
namespace tilehal::inline TILEHAL_ABI::detail {

// A constant that fails its check calls one of these. They have no definition, so the compiler
// stops and prints the function's name.
template <auto name, auto range> void actual_value_of_a_minus_one_field_starts_at_1();
template <auto name, auto range> void constant_is_too_wide_for_the_field();
template <auto name, auto range> void constant_is_none_of_the_fields_enumerators();

template <class T> inline constexpr unsigned wide_bits = 0;
template <unsigned Bits> inline constexpr unsigned wide_bits<wide<Bits>> = Bits;

template <class T> inline constexpr bool is_actual = false;
template <class T> inline constexpr bool is_actual<actual_value<T>> = true;

template <class T> inline constexpr bool is_checked = false;
template <class T> inline constexpr bool is_checked<checked_value<T>> = true;

template <class T> inline constexpr bool is_masked = false;
template <class T> inline constexpr bool is_masked<masked_value<T>> = true;

/// One of the field's own enums.
template <class T, class Rule>
concept enum_of = std::is_enum_v<T> && (std::is_same_v<T, typename Rule::names::Written> ||
                                        std::is_same_v<T, typename Rule::value>);

/// Whether a `T` is, or wraps, the enum that reading the field gives.
template <class T, class Rule>
inline constexpr bool names_a_state = __is_same(T, typename Rule::value);
template <template <class> class Wrapper, class T, class Rule>
inline constexpr bool names_a_state<Wrapper<T>, Rule> = names_a_state<T, Rule>;

/// A number or enumerator that a field can be given, if it fits.
template <class T, class Rule>
concept bare_value =
    integer<T> || ranged_number<T> || enum_of<T, Rule> || (wide_bits<T> != 0 && Rule::bits > 64);

/// A number or enumerator that a field can be given, with or without `actual` around it.
template <class T, class Rule>
concept plain_value =
    bare_value<T, Rule> || (is_actual<T> && bare_value<decltype(T::value), Rule> &&
                            !(Rule::facts.minus_one && enum_of<decltype(T::value), Rule>));

/// What is subtracted from a `T` before it is stored: 1 for `actual(n)` on a minus-one field, and
/// otherwise 0.
template <class T, class Rule>
inline constexpr unsigned excess = is_actual<T> && Rule::facts.minus_one;

template <class T, class Rule, unsigned Excess = 0> consteval bool type_always_fits() {
  [[maybe_unused]] const value_range range = range_of_values(Rule::spec, Excess);
  if constexpr (is_actual<T>)
    return type_always_fits<decltype(T::value), Rule, Rule::facts.minus_one>();
  else if constexpr (enum_of<T, Rule>)
    return true;
  else if constexpr (wide_bits<T> != 0)
    return wide_bits<T> <= Rule::bits;
  else if constexpr (ranged_number<T>)
    return !takes_only_enumerators(Rule::spec) && T::minimum >= range.least &&
           T::maximum <= range.greatest;
  else
    return !takes_only_enumerators(Rule::spec) && always_in_range<T>(range.least, range.greatest);
}

/// A value that needs no compile-time check: it is `checked` or `masked`, or its type always fits.
template <class T, class Rule>
concept run_time_value =
    ((is_checked<T> || is_masked<T>) && plain_value<decltype(T::value), Rule>) ||
    (plain_value<T, Rule> && type_always_fits<T, Rule>());

/// A value that the compiler must be able to check.
template <class T, class Rule>
concept constant_value = plain_value<T, Rule> && !type_always_fits<T, Rule>();

/// Extends a sign: ones from `bit` up if `number` is negative, and otherwise 0.
template <class Wide, integer T> constexpr Wide sign_above(T number, unsigned bit) {
  return is_negative(number) ? ~Wide::mask(0, bit) : Wide{};
}

/// The arithmetic value inside a plain value. For a wide field, a 128-bit integer becomes wide.
template <class Rule, class T> TILEHAL_INLINE constexpr auto number_in(T given) {
  if constexpr (is_actual<T>)
    return number_in<Rule>(given.value);
  else if constexpr (ranged_number<T>)
    return given.value();
  else if constexpr (wide_bits<T> != 0)
    return given;
  else if constexpr (sizeof(T) > 8 && Rule::bits > 64)
    return register_bits{static_cast<std::uint64_t>(given),
                         static_cast<std::uint64_t>(given >> 64)} |
           sign_above<register_bits>(given, 128);
  else
    return static_cast<number_t<T>>(given);
}

/// A plain value as the field stores it, from bit 0. The bits above the field are not cleared.
template <class Rule, class T> TILEHAL_INLINE constexpr typename Rule::word stored(T given) {
  using word = typename Rule::word;
  const auto number = number_in<Rule>(given);
  if constexpr (wide_bits<decltype(number_in<Rule>(given))> != 0)
    return static_cast<word>(number);
  else if constexpr (wide_bits<word> == 0)
    return static_cast<word>(static_cast<word>(+number) - excess<T, Rule>);
  else
    return word{static_cast<std::uint64_t>(+number) - excess<T, Rule>} |
           sign_above<word>(number, 64);
}

/// A plain value as the field's bits, from bit 0. Unless `Cut` is set, the value is known to fit;
/// then only a negative number, or an enum that was cast from a number, has bits above the field.
template <class Rule, bool Cut = false, class T>
TILEHAL_INLINE constexpr typename Rule::word field_bits(T given) {
  using word = typename Rule::word;
  if constexpr (is_actual<T> && !Rule::facts.minus_one)
    return field_bits<Rule, Cut>(given.value);
  else if constexpr (Rule::facts.msb0)
    return reversed_bits(stored<Rule>(given), Rule::bits);
  else if constexpr (Cut || Rule::facts.is_signed || enum_of<T, Rule>)
    return static_cast<word>(stored<Rule>(given) & Rule::low_mask);
  else
    return stored<Rule>(given);
}

/// Fails unless a plain value may be stored in the field called `name`. It makes the same tests as
/// `check_value`, but against constants, so that no table is linked into the binary.
template <class Rule, class T> TILEHAL_INLINE constexpr void check_now(T given, const char* name) {
  constexpr std::int64_t least = range_of_values(Rule::spec, excess<T, Rule>).least;
  constexpr std::uint64_t greatest = range_of_values(Rule::spec, excess<T, Rule>).greatest;
  const auto number = number_in<Rule>(given);
  if constexpr (wide_bits<decltype(number_in<Rule>(given))> != 0)
    require(fits_in_bits(number, Rule::bits), name, "the value is wider than the field");
  else if constexpr (enum_of<T, Rule> && Rule::facts.is_signed)
    require_in_range(name, number, 0, low_bits(Rule::bits));
  else
    require_in_range(name, number, least, greatest);
  if constexpr (takes_only_enumerators(Rule::spec))
    require(is_written_enumerator(Rule::limits::enumerators, Rule::spec,
                                  static_cast<std::uint64_t>(stored<Rule>(given) & Rule::low_mask)),
            name, "the value is none of the field's enumerators");
}

/// A field's bits, from bit 0, for a value that is known only at run time. Only a `checked` value
/// needs the field's title, so for any other `Named` is `void`, and fields share this function.
template <class Rule, class Named, class T>
TILEHAL_INLINE constexpr typename Rule::word encode([[maybe_unused]] T given) {
  if constexpr (is_checked<T>) {
    check_now<Rule>(given.value, spelling<Named>.text);
    return field_bits<Rule>(given.value);
  } else if constexpr (Rule::spec.limit == write_limit::always) {
    constexpr auto only_value = field_bits<Rule>(Rule::spec.minimum);
    return only_value;
  } else if constexpr (is_masked<T>) {
    return field_bits<Rule, true>(given.value);
  } else {
    return field_bits<Rule>(given);
  }
}

/// The `Named` that `encode` needs for a `T`.
template <class T, class Field> using named_if_checked = if_t<is_checked<T>, Field, void>;

/// Has the values that a field takes as its title, for the compiler's error: "0..255".
template <class Rule, unsigned Excess> struct values_of {
  static constexpr title_text title = [] {
    const value_range range = range_of_values(Rule::spec, Excess);
    if (Rule::bits <= 64)
      return range_text(range.least, range.greatest);
    title_text out;
    append_text(out, "0..2^");
    append_decimal(out, Rule::bits);
    append_text(out, "-1");
    return out;
  }();
};

/// Why a field does not take the constant `given`, or `none`.
template <class Rule, class T> constexpr value_problem problem_with(T given) {
  return check_value(Rule::limits::enumerators, Rule::spec, number_in<Rule>(given),
                     excess<T, Rule>);
}

#define TILEHAL_RANGE spelling<values_of<rule, excess<T, rule>>>

/// A constant that the compiler has checked, in its place in the register.
template <class Field> struct field_constant {
  using rule = typename Field::rule;
  typename rule::word bits;

  template <constant_value<rule> T, class... None TILEHAL_SHOWING(spelling<Field>, TILEHAL_RANGE)>
  consteval field_constant(T given TILEHAL_SHOWN(spelling<Field>, TILEHAL_RANGE), None...)
      : bits{static_cast<typename rule::word>(field_bits<rule>(given) << Field::lsb)} {
    const value_problem found = problem_with<rule>(given);
    // Each of these calls takes time to compile, so a field has only those that it can reach.
    if constexpr (excess<T, rule> != 0)
      if (found == value_problem::actual_zero)
        actual_value_of_a_minus_one_field_starts_at_1<spelling<Field>, TILEHAL_RANGE>();
    if constexpr (rule::facts.limited || rule::facts.is_signed) {
      if (found == value_problem::too_small)
        constant_is_below_its_range<spelling<Field>, TILEHAL_RANGE>();
      if (found == value_problem::not_enumerated)
        constant_is_none_of_the_fields_enumerators<spelling<Field>, TILEHAL_RANGE>();
    }
    if (found == value_problem::negative)
      constant_is_negative<spelling<Field>, TILEHAL_RANGE>();
    if (found != value_problem::none)
      constant_is_too_wide_for_the_field<spelling<Field>, TILEHAL_RANGE>();
  }

  template <unshown_variable T TILEHAL_SHOWING(spelling<Field>, TILEHAL_RANGE)>
    requires constant_value<T, rule>
  consteval field_constant(T& given)
      : field_constant{a_run_time_value_must_say_checked_or_masked(given)} {}
};

#undef TILEHAL_RANGE

}
