#pragma once

#include <tilehal/access/field_traits.hpp>
#include <tilehal/core/bounded.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/core/value.hpp>

#include <cstdint>
#include <type_traits>

// The one check that every value passes on its way into a field.
namespace tilehal::inline TILEHAL_ABI::detail {

void actual_value_of_a_minus_one_field_starts_at_1();
void constant_is_too_wide_for_the_field();
void constant_is_none_of_the_fields_enumerators();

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

/// What `T` is above the stored value: 1 for the actual value of a minus-one field.
template <class T, class Field> inline constexpr unsigned excess = is_actual<T> && Field::minus_one;

template <class T, class Field, unsigned Excess = 0> constexpr bool type_always_fits() {
  if constexpr (is_actual<T>)
    return type_always_fits<decltype(T::value), Field, Field::minus_one>();
  else if constexpr (enum_of<T, Field>)
    return true;
  else if constexpr (wide_bits<T> != 0)
    return wide_bits<T> <= Field::bits;
  else if constexpr (ranged_number<T>)
    return !Field::only_enumerated && T::minimum >= Field::minimum + Excess &&
           T::maximum <= Field::maximum + Excess;
  else
    return !Field::only_enumerated &&
           always_in_range<T>(Field::minimum + Excess, Field::maximum + Excess);
}

/// A value that needs no compile-time check: it says what to do, or its type always fits.
template <class T, class Field>
concept run_time_value =
    ((is_checked<T> || is_masked<T>) && plain_value<decltype(T::value), Field>) ||
    (plain_value<T, Field> && type_always_fits<T, Field>());

/// A value that the compiler must be able to check.
template <class T, class Field>
concept constant_value = plain_value<T, Field> && !type_always_fits<T, Field>();

/// The bits from `bit` up, if `number` is negative.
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

/// The low bits of the word that a plain value is stored as. Those above the field are not cleared.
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

/// `stored` for a value that is known to fit. Only a sign or a cast enum leaves bits to clear.
template <class Field, class T>
TILEHAL_INLINE constexpr typename Field::word stored_exactly(T given) {
  if constexpr (is_actual<T> && !Field::minus_one)
    return stored_exactly<Field>(given.value);
  else if constexpr (Field::is_signed || enum_of<T, Field>)
    return static_cast<typename Field::word>(stored<Field>(given) & Field::low_mask);
  else
    return stored<Field>(given);
}

template <class Field, class T> constexpr bool is_enumerated(T given) {
  if constexpr (Field::only_enumerated)
    return enum_table<Field>::find(static_cast<std::uint64_t>(stored_exactly<Field>(given)),
                                   enum_usage::write) != nullptr;
  else
    return true;
}

template <class Field, class T> constexpr bool wide_value_fits(T given) {
  return (given >> Field::bits) == T{};
}

/// Fails unless a plain value may be stored in the field.
template <class Field, class T> TILEHAL_INLINE constexpr void check_now(T given) {
  constexpr const char* name = subject<Field>::name;
  const auto number = number_in<Field>(given);
  if constexpr (wide_bits<decltype(number_in<Field>(given))> != 0)
    require(wide_value_fits<Field>(number), name, "the value is wider than the field");
  else if constexpr (enum_of<T, Field> && Field::is_signed)
    require_in_range(name, number, 0, low_bits(Field::bits));
  else
    require_in_range(name, number, Field::minimum + excess<T, Field>,
                     Field::maximum + excess<T, Field>);
  if constexpr (Field::only_enumerated)
    require(is_enumerated<Field>(given), name, "the value is none of the field's enumerators");
}

/// The field's bits, from bit 0, for a value that is known only at run time.
template <class Field, run_time_value<Field> T>
TILEHAL_INLINE constexpr typename Field::word encode(T given) {
  if constexpr (is_masked<T>) {
    return static_cast<typename Field::word>(stored<Field>(given.value) & Field::low_mask);
  } else if constexpr (is_checked<T>) {
    check_now<Field>(given.value);
    return stored_exactly<Field>(given.value);
  } else {
    return stored_exactly<Field>(given);
  }
}

/// The field's bits, from bit 0, for a constant. One that does not fit stops the compiler.
template <class Field, constant_value<Field> T>
constexpr typename Field::word encode_constant(T given) {
  const auto number = number_in<Field>(given);
  if constexpr (wide_bits<decltype(number_in<Field>(given))> != 0) {
    if (!wide_value_fits<Field>(number))
      constant_is_too_wide_for_the_field();
  } else if (!in_range(number, Field::minimum + excess<T, Field>,
                       Field::maximum + excess<T, Field>)) {
    if (is_negative(number) && !Field::is_signed)
      constant_is_negative();
    if (excess<T, Field> != 0 && in_range(number, 0, 0))
      actual_value_of_a_minus_one_field_starts_at_1();
    if (in_range(number, 0, Field::maximum))
      constant_is_below_its_range();
    constant_is_too_wide_for_the_field();
  }
  if (!is_enumerated<Field>(given))
    constant_is_none_of_the_fields_enumerators();
  return stored_exactly<Field>(given);
}

/// A constant that the compiler has checked, in its place in the register.
template <class Field> struct constant {
  typename Field::word bits;

  template <constant_value<Field> T, class... None>
  consteval constant(T given, None...)
      : bits{static_cast<typename Field::word>(encode_constant<Field>(given) << Field::lsb)} {}

  template <variable T>
    requires constant_value<T, Field>
  consteval constant(T& given) : constant{a_run_time_value_must_say_checked_or_masked(given)} {}
};

}
