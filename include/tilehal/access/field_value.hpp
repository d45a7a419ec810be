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
template <class T, class Field>
concept enum_of = std::is_enum_v<T> && (std::is_same_v<T, typename Field::names::Written> ||
                                        std::is_same_v<T, typename Field::value>);

/// Whether `T` is, or wraps, an enum whose enumerators are only ever read.
template <class T, class Field> constexpr bool is_only_read() {
  if constexpr (is_checked<T> || is_masked<T> || is_actual<T>)
    return is_only_read<decltype(T::value), Field>();
  else if constexpr (std::is_enum_v<T> && std::is_same_v<T, typename Field::value>)
    return !enum_summary_of<Field>.two_way;
  else
    return false;
}

/// A number or enumerator that a field can be given, if it fits.
template <class T, class Field>
concept bare_value =
    integer<T> || ranged_number<T> || enum_of<T, Field> || (wide_bits<T> != 0 && Field::bits > 64);

/// The same, with or without `actual`.
template <class T, class Field>
concept plain_value =
    bare_value<T, Field> || (is_actual<T> && bare_value<decltype(T::value), Field> &&
                             !(Field::minus_one && enum_of<decltype(T::value), Field>));

/// What is subtracted from a `T` before it is stored: 1 for `actual(n)` on a minus-one field, and
/// otherwise 0.
template <class T, class Field> inline constexpr unsigned excess = is_actual<T> && Field::minus_one;

template <class T, class Field, unsigned Excess = 0> consteval bool type_always_fits() {
  [[maybe_unused]] const value_range range = range_of_values(Field::spec, Excess);
  if constexpr (is_actual<T>)
    return type_always_fits<decltype(T::value), Field, Field::minus_one>();
  else if constexpr (enum_of<T, Field>)
    return true;
  else if constexpr (wide_bits<T> != 0)
    return wide_bits<T> <= Field::bits;
  else if constexpr (ranged_number<T>)
    return !takes_only_enumerators(Field::spec) && T::minimum >= range.least &&
           T::maximum <= range.greatest;
  else
    return !takes_only_enumerators(Field::spec) && always_in_range<T>(range.least, range.greatest);
}

/// A value that needs no compile-time check: it is `checked` or `masked`, or its type always fits.
template <class T, class Field>
concept run_time_value =
    ((is_checked<T> || is_masked<T>) && plain_value<decltype(T::value), Field>) ||
    (plain_value<T, Field> && type_always_fits<T, Field>());

/// A value that the compiler must be able to check.
template <class T, class Field>
concept constant_value = plain_value<T, Field> && !type_always_fits<T, Field>();

/// Extends a sign: ones from `bit` up if `number` is negative, and otherwise 0.
template <class Wide, integer T> constexpr Wide sign_above(T number, unsigned bit) {
  return is_negative(number) ? ~Wide::mask(0, bit) : Wide{};
}

/// The arithmetic value inside a plain value. For a wide field, a 128-bit integer becomes wide.
template <class Field, class T> TILEHAL_INLINE constexpr auto number_in(T given) {
  if constexpr (is_actual<T>)
    return number_in<Field>(given.value);
  else if constexpr (ranged_number<T>)
    return given.value();
  else if constexpr (wide_bits<T> != 0)
    return given;
  else if constexpr (sizeof(T) > 8 && Field::bits > 64)
    return register_bits{static_cast<std::uint64_t>(given),
                         static_cast<std::uint64_t>(given >> 64)} |
           sign_above<register_bits>(given, 128);
  else
    return static_cast<number_t<T>>(given);
}

/// A plain value as the field stores it, from bit 0. The bits above the field are not cleared.
template <class Field, class T> TILEHAL_INLINE constexpr typename Field::word stored(T given) {
  using word = typename Field::word;
  const auto number = number_in<Field>(given);
  if constexpr (wide_bits<decltype(number_in<Field>(given))> != 0)
    return static_cast<word>(number);
  else if constexpr (wide_bits<word> == 0)
    return static_cast<word>(static_cast<word>(+number) - excess<T, Field>);
  else
    return word{static_cast<std::uint64_t>(+number) - excess<T, Field>} |
           sign_above<word>(number, 64);
}

/// As `stored`, for a value that is known to fit. Only a negative number, or an enum that was cast
/// from a number, can have bits above the field.
template <class Field, class T>
TILEHAL_INLINE constexpr typename Field::word stored_exactly(T given) {
  if constexpr (is_actual<T> && !Field::minus_one)
    return stored_exactly<Field>(given.value);
  else if constexpr (Field::is_signed || enum_of<T, Field>)
    return static_cast<typename Field::word>(stored<Field>(given) & Field::low_mask);
  else
    return stored<Field>(given);
}

/// Fails unless a plain value may be stored in the field. It makes the same tests as `check_value`,
/// but against constants, so that no table is linked into the binary.
template <class Field, class T> TILEHAL_INLINE constexpr void check_now(T given) {
  constexpr const char* name = subject<Field>::name;
  constexpr std::int64_t least = range_of_values(Field::spec, excess<T, Field>).least;
  constexpr std::uint64_t greatest = range_of_values(Field::spec, excess<T, Field>).greatest;
  const auto number = number_in<Field>(given);
  if constexpr (wide_bits<decltype(number_in<Field>(given))> != 0)
    require(fits_in_bits(number, Field::bits), name, "the value is wider than the field");
  else if constexpr (enum_of<T, Field> && Field::is_signed)
    require_in_range(name, number, 0, low_bits(Field::bits));
  else
    require_in_range(name, number, least, greatest);
  if constexpr (takes_only_enumerators(Field::spec))
    require(is_written_enumerator(enum_table<Field>::layout(), enum_table<Field>::field(),
                                  static_cast<std::uint64_t>(stored_exactly<Field>(given))),
            name, "the value is none of the field's enumerators");
}

/// The field's bits, from bit 0, for a value that is known only at run time.
template <class Field, run_time_value<Field> T>
TILEHAL_INLINE constexpr typename Field::word encode([[maybe_unused]] T given) {
  if constexpr (is_checked<T>) {
    check_now<Field>(given.value);
    return stored_exactly<Field>(given.value);
  } else if constexpr (Field::is_always) {
    constexpr auto only_value = static_cast<typename Field::word>(Field::spec.minimum);
    return only_value;
  } else if constexpr (is_masked<T>) {
    return static_cast<typename Field::word>(stored<Field>(given.value) & Field::low_mask);
  } else {
    return stored_exactly<Field>(given);
  }
}

/// Writes the values that a field takes, for the compiler's error: "0..255".
template <class Field, unsigned Excess> struct values_writer {
  static constexpr void append(text_sink auto& out) {
    const value_range range = range_of_values(Field::spec, Excess);
    if (Field::bits <= 64)
      return append_range(out, range.least, range.greatest);
    append_text(out, "0..2^");
    append_decimal(out, Field::bits);
    append_text(out, "-1");
  }
};

/// A constant that the compiler has checked, in its place in the register.
template <class Field> struct field_constant {
  template <class T> using values = values_writer<Field, excess<T, Field>>;
  typename Field::word bits;

  template <constant_value<Field> T, class... None TILEHAL_SHOWING(Field, values<T>)>
  consteval field_constant(T given, None...)
      : bits{static_cast<typename Field::word>(stored_exactly<Field>(given) << Field::lsb)} {
    constexpr auto field_name = spelling<Field>;
    constexpr auto its_range = spelling<values<T>>;
    switch (check_value(Field::layout, Field::spec, number_in<Field>(given), excess<T, Field>)) {
      case value_problem::none: break;
      case value_problem::negative: constant_is_negative<field_name, its_range>(); break;
      case value_problem::actual_zero:
        actual_value_of_a_minus_one_field_starts_at_1<field_name, its_range>();
        break;
      case value_problem::too_small: constant_is_below_its_range<field_name, its_range>(); break;
      case value_problem::too_large:
        constant_is_too_wide_for_the_field<field_name, its_range>();
        break;
      case value_problem::not_enumerated:
        constant_is_none_of_the_fields_enumerators<field_name, its_range>();
        break;
    }
  }

  template <variable T TILEHAL_SHOWING(Field, values<T>)>
    requires constant_value<T, Field>
  consteval field_constant(T& given)
      : field_constant{a_run_time_value_must_say_checked_or_masked(given)} {}
};

}
