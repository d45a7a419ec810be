#pragma once

#include <tilehal/access/assignment.hpp>
#include <tilehal/access/index.hpp>
#include <tilehal/access/refusal.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Takes a field's description, which a generated header passes only so that an editor shows it.
struct Described {
  Described() = default;
  consteval Described(const char* /*description*/) {}
};

template <class T, class Rule>
inline constexpr value_use use_of =
    std::is_enum_v<typename Rule::value> && names_a_state<T, Rule> ? value_use::state
                                                                   : value_use::number;

/// `Field = value`, for a value that is neither a number nor the field's enum.
template <class Field, class T>
TILEHAL_INLINE constexpr auto assign_other([[maybe_unused]] T value) {
  if constexpr (is_address<T> && Field::lsb == 0 && !Field::is_array) {
    return assign_other<Field>(as_value(value));
  } else {
    constexpr mistake found = is_address<T>       ? mistake::ambiguous_address
                              : std::is_enum_v<T> ? mistake::foreign_enum
                                                  : mistake::foreign_type;
    static_cast<void>(verdict<found, Field>::accepted);
    return assignment<Field>{};
  }
}
template <class Field, class Address, bool InPlace>
  requires(!Field::is_array)
TILEHAL_INLINE constexpr auto assign_other(placed_address<Address, InPlace> placed) {
  if constexpr (__is_same(Address, buffer_address))
    return buffer_assignment<Field, InPlace>{placed.address};
  else
    return holding_address<Field, InPlace>(placed.address.value);
}

/// One element of a field array, picked by `array[index]`. It is assigned and read like a field.
template <class Field> struct field_element {
  using Traits = Field;
  using rule = typename Field::rule;
  using word = typename Field::word;
  std::uint32_t position;

  /// Assigns a constant, which the compiler checks.
  TILEHAL_CALL constexpr auto operator=(field_constant<Field> value) const {
    return holding<value_use::number>(static_cast<word>(value.bits >> Field::lsb));
  }

  /// Assigns `checked(x)`, `masked(x)`, or a value whose type always fits.
  template <class T>
    requires(!constant_value<T, rule>)
  TILEHAL_CALL constexpr auto operator=(T value) const {
    if constexpr (run_time_value<T, rule>)
      return holding<use_of<T, rule>>(encode<rule, named_if_checked<T, Field>>(value));
    else
      return assign_other<Field>(value);
  }

  /// Assigns `low` to this element. `low` must be checked already, and not yet shifted.
  template <value_use Use> TILEHAL_INLINE constexpr auto holding(word low) const {
    const auto bits = static_cast<word>(low << Field::lsb << shift_of<Field>(position));
    if constexpr (Field::runs_on)
      return run_assignment<Field, Use>{bits, position};
    else
      return element_assignment<Field, Use>{bits, element_mask<Field>(position)};
  }
};

}

/// A field of the register at `Place`; `Code` holds its facts. A register that has no fields is
/// also a `Field`. Its only lower-case members are its enumerators.
template <class Place, std::uint64_t Code, class Names = detail::No_names,
          std::uint32_t Position = 0>
struct Field : detail::Described, Part<Place>, Names {
  /// What the library knows of the field. It is not for a driver's use.
  using Traits = detail::field_traits<Place, Code, Names, Position>;

  /// Assigns a constant, which the compiler checks.
  TILEHAL_INLINE constexpr detail::assignment<Traits>
  operator=(detail::field_constant<Traits> value) const {
    return {value.bits};
  }

  /// Assigns `checked(x)`, `masked(x)`, a value whose type always fits, or an address.
  template <class T>
    requires(!detail::constant_value<T, typename Traits::rule>)
  TILEHAL_CALL constexpr auto operator=(T value) const {
    using Rule = typename Traits::rule;
    if constexpr (detail::run_time_value<T, Rule>)
      return detail::assignment<Traits, detail::use_of<T, Rule>>{static_cast<typename Rule::word>(
          detail::encode<Rule, detail::named_if_checked<T, Traits>>(value) << Traits::lsb)};
    else
      return detail::assign_other<Traits>(value);
  }
};

/// An array of fields, such as one bit for each pin.
template <class Place, std::uint64_t Code, class Names>
struct Field<Place, Code, Names, any_element> : detail::Described, Part<Place>, Names {
  /// What the library knows of the fields. It is not for a driver's use.
  using Traits = detail::field_traits<Place, Code, Names, any_element>;

  /// The element at a constant index, `checked(i)` or `masked(i)`.
  TILEHAL_CALL constexpr detail::field_element<Traits>
  operator[](detail::array_index<detail::field_array<Traits>> index) const {
    return {detail::position_of<detail::field_array<Traits>>(index)};
  }

  /// An enumerator by name, in a description that the compiler has read.
  template <class Key>
    requires requires(Key key) { Names{}[key]; }
  constexpr auto operator[](Key key) const {
    return Names{}[key];
  }

  /// Never compiles: only an element takes a value.
  template <class T> constexpr detail::assignment<Traits> operator=(const T&) const {
    static_cast<void>(
        detail::verdict<detail::mistake_if(sizeof(T) != 0, detail::mistake::needs_element),
                        Traits>::accepted);
    return {};
  }
};

namespace detail {

/// The field that a selector names, and the type that reading it gives.
template <class T> struct selection {};
template <class T>
  requires(!T::Traits::is_array || __is_same(T, field_element<typename T::Traits>))
struct selection<T> {
  using field = typename T::Traits;
  using result = typename field::rule::value;
};
template <class T>
  requires requires { typename selection<T>::field; }
struct selection<actual_value<T>> {
  using field = typename T::Traits;
  using result = typename field::rule::actual;
};

/// The position of the element that a selector picks.
template <class T> TILEHAL_INLINE constexpr std::uint32_t position_in(T selector) {
  if constexpr (is_actual<T>)
    return selector.value.position;
  else
    return selector.position;
}

}

/// What can be read from a register's value: a field, `array[index]`, or `actual` of either.
template <class T>
concept field_selector = requires { typename detail::selection<T>::field; };

/// What reading a field gives, for `decltype(field)`: `bool`, its enum, or the smallest integer.
template <class T> using value_of = typename detail::selection<std::remove_cvref_t<T>>::result;

namespace detail {

/// Takes the selected field out of its register's value.
template <class T, class Word>
TILEHAL_INLINE constexpr typename selection<T>::result extract(Word word,
                                                               [[maybe_unused]] T selector) {
  using field = typename selection<T>::field;
  using rule = typename field::rule;
  using result = typename selection<T>::result;
  if constexpr (is_actual<T> && rule::facts.minus_one)
    return static_cast<result>(static_cast<result>(extract(word, selector.value)) + 1u);
  else if constexpr (field::is_array)
    return decode<rule>(static_cast<Word>(
        word >> (field::lsb + shift_of<field>(position_in(selector))) & rule::low_mask));
  else
    return decode<rule>(static_cast<Word>(word >> field::lsb & rule::low_mask));
}

/// A field, a whole array of fields, or `array[index]`.
template <class T>
concept some_field = requires { T::Traits::mask; };

template <class T>
TILEHAL_INLINE constexpr typename T::Traits::word bits_of([[maybe_unused]] T one) {
  if constexpr (requires { requires __is_same(T, field_element<typename T::Traits>); })
    return element_mask<typename T::Traits>(one.position);
  else
    return T::Traits::mask;
}

}

/// The table entry of a field: its bits, access and array. An element has its array's entry.
template <class Place, std::uint64_t Code, class Names, std::uint32_t Position>
constexpr field_spec spec_of(const Field<Place, Code, Names, Position>&) {
  return Place::tables::layout
      .fields[detail::node_at<Place>.first_field + detail::decoded<Code>.index];
}

/// The bits of one or more fields of one register, set in the register's word. Each may also be
/// `array[index]`, or a whole array.
template <detail::some_field First, detail::some_field... Rest>
[[nodiscard]] TILEHAL_INLINE constexpr typename First::Traits::word mask_of(First first,
                                                                            Rest... rest) {
  using place = typename First::Traits::place;
  constexpr bool of_one = ((detail::same_register<typename Rest::Traits::place, place> &&
                            !Rest::Traits::runs_on && !First::Traits::runs_on) &&
                           ...);
  if constexpr (detail::verdict<detail::mistake_if(!of_one, detail::mistake::several_registers),
                                typename First::Traits>::accepted)
    return static_cast<typename First::Traits::word>(
        (detail::bits_of(first) | ... | detail::bits_of(rest)));
  else
    return {};
}

}
