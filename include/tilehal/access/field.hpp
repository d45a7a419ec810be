#pragma once

#include <tilehal/access/field_traits.hpp>
#include <tilehal/access/field_value.hpp>
#include <tilehal/access/index.hpp>
#include <tilehal/access/place.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// What `field = value` gives: the value, checked and in its place. It does nothing until it is
/// handed to `write`, `modify`, `poll`, `pack` or a snapshot's `set`.
template <class Traits> struct [[nodiscard]] assignment {
  using field = Traits;
  typename Traits::word bits;
};

/// For an element of a field array, whose bits are known only from the index.
template <class Traits>
  requires Traits::is_array
struct [[nodiscard]] assignment<Traits> {
  using field = Traits;
  typename Traits::word bits;
  typename Traits::word mask;
};

namespace detail {

template <class T> inline constexpr bool is_assignment = false;
template <class Traits> inline constexpr bool is_assignment<assignment<Traits>> = true;

/// Stops the compiler with the reason why a field cannot take a `T`.
template <class Traits, class T> struct refused_value {
  static_assert(!std::is_enum_v<T>, "tilehal: this is not the field's own enum");
  static_assert(std::is_enum_v<T>, "tilehal: a field takes an integer or its own enum, bare or "
                                   "inside checked, masked or actual");
  using type = assignment<Traits>;
};

template <class Traits, class T>
using assignment_from =
    assignment<std::conditional_t<is_only_read<T, Traits>(), compared<Traits>, Traits>>;

template <class T, class Traits>
concept foreign_value = !run_time_value<T, Traits> && !constant_value<T, Traits>;

}

/// What `field = value` gives.
template <class T>
concept field_assignment = detail::is_assignment<T>;

/// One element of a field array, picked by `array[index]`. It is assigned and read like a field.
template <class Traits> struct field_element {
  using word = typename Traits::word;
  unsigned distance; ///< in bits, from the first element

  TILEHAL_INLINE constexpr assignment<Traits> operator=(detail::constant<Traits> value) const {
    return {static_cast<word>(value.bits << distance), mask()};
  }
  template <detail::run_time_value<Traits> T>
  TILEHAL_INLINE constexpr detail::assignment_from<Traits, T> operator=(T value) const {
    return {static_cast<word>(detail::encode<Traits>(value) << (Traits::lsb + distance)), mask()};
  }
  template <detail::foreign_value<Traits> T>
  constexpr assignment<Traits> operator=(const T&) const {
    return typename detail::refused_value<Traits, T>::type{};
  }

private:
  [[nodiscard]] TILEHAL_INLINE constexpr word mask() const {
    return static_cast<word>(Traits::low_mask << (Traits::lsb + distance));
  }
};

/// A field: entry `Index` of the fields' table, in the register at `Place`. A register that states
/// no fields is one too. Its only lower-case members are its enumerators.
template <class Place, std::uint32_t Index, std::uint32_t Position = 0, class Names = No_names>
struct Field : Part<Place>, Names {
  using Traits = detail::field_traits<Place, Index, Position, Names>;

  /// A constant, which the compiler checks.
  TILEHAL_INLINE constexpr assignment<Traits> operator=(detail::constant<Traits> value) const {
    return {value.bits};
  }

  /// `checked(x)`, `masked(x)`, or a value whose type always fits.
  template <detail::run_time_value<Traits> T>
  TILEHAL_INLINE constexpr detail::assignment_from<Traits, T> operator=(T value) const {
    using Word = typename Traits::word;
    // The common case is spelled out, since each nested call costs flash at -O0.
    if constexpr (requires {
                    requires detail::is_masked<T> && std::is_unsigned_v<decltype(T::value)> &&
                                 std::is_integral_v<Word>;
                  })
      return {
          static_cast<Word>((static_cast<Word>(value.value) & Traits::low_mask) << Traits::lsb)};
    else
      return {static_cast<Word>(detail::encode<Traits>(value) << Traits::lsb)};
  }

  template <detail::foreign_value<Traits> T>
  constexpr assignment<Traits> operator=(const T&) const {
    return typename detail::refused_value<Traits, T>::type{};
  }
};

/// An array of fields, such as one bit for each pin.
template <class Place, std::uint32_t Index, class Names>
struct Field<Place, Index, any_element, Names> : Part<Place>, Names {
  using Traits = detail::field_traits<Place, Index, any_element, Names>;

  /// The element at a constant index, `checked(i)` or `masked(i)`.
  TILEHAL_INLINE constexpr field_element<Traits> operator[](
      detail::array_index<Traits::spec.array.first, Traits::spec.array.count, Traits> index) const {
    constexpr std::uint32_t first = Traits::spec.array.first;
    return {static_cast<unsigned>(index.value() - first) * Traits::stride};
  }

  /// An enumerator by name, in a description that the compiler has read.
  template <class Key>
    requires requires(Key key) { Names{}[key]; }
  constexpr auto operator[](Key key) const {
    return Names{}[key];
  }

  template <class T> constexpr assignment<Traits> operator=(const T&) const {
    static_assert(sizeof(T) == 0, "tilehal: this is an array of fields: pick one, as in pin[3]");
    return {};
  }
};

namespace detail {

template <class T> struct selection {};
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
  requires(Position != any_element)
struct selection<Field<Place, Index, Position, Names>> {
  using field = field_traits<Place, Index, Position, Names>;
  using result = typename field::value;
};
template <class Traits> struct selection<field_element<Traits>> {
  using field = Traits;
  using result = typename field::value;
};
template <class T>
  requires requires { typename selection<T>::field; }
struct selection<actual_value<T>> : selection<T> {
  using result = typename selection<T>::field::actual;
};

}

/// What can be read from a register's value: a field, `array[index]`, or `actual` of either.
template <class T>
concept field_selector = requires { typename detail::selection<T>::field; };

/// What reading a field gives, for `decltype(field)`: `bool`, its enum, or the smallest integer.
template <class T> using value_of = typename detail::selection<std::remove_cvref_t<T>>::result;

namespace detail {

/// Takes the selected field out of its register's value.
template <field_selector T, class Word>
TILEHAL_INLINE constexpr value_of<T> extract(Word word, [[maybe_unused]] T selector) {
  using field = typename selection<T>::field;
  if constexpr (is_actual<T> && field::minus_one)
    return static_cast<value_of<T>>(static_cast<value_of<T>>(extract(word, selector.value)) + 1u);
  else if constexpr (is_actual<T>)
    return extract(word, selector.value);
  else if constexpr (field::is_array)
    return decode<field>(
        static_cast<Word>(word >> (field::lsb + selector.distance) & field::low_mask));
  else
    return decode<field>(static_cast<Word>(word >> field::lsb & field::low_mask));
}

/// Whether a field of `word` reads as the value in `wanted` does: one enumerator may name both.
template <class Traits>
constexpr bool reads_as(typename Traits::word word, assignment<Traits> wanted) {
  using whole = typename Traits::word;
  unsigned lsb = Traits::lsb;
  if constexpr (Traits::is_array)
    while (static_cast<whole>(wanted.mask >> lsb & whole{1}) == whole{})
      lsb += Traits::stride;
  return decode<Traits>(static_cast<whole>(word >> lsb & Traits::low_mask)) ==
         decode<Traits>(static_cast<whole>(wanted.bits >> lsb));
}

}

/// The table entry of a field: its bits, access and array. An element has its array's entry.
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
constexpr field_spec spec_of(const Field<Place, Index, Position, Names>&) {
  return Place::tables::layout.fields[Index];
}

/// The register that holds a field, for calls that take a whole register.
template <class Place> constexpr Register<Place> register_of(const Part<Place>&) { return {}; }

}
