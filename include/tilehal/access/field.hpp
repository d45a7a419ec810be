#pragma once

#include <tilehal/access/buffer_address.hpp>
#include <tilehal/access/field_traits.hpp>
#include <tilehal/access/field_value.hpp>
#include <tilehal/access/index.hpp>
#include <tilehal/access/mistake.hpp>
#include <tilehal/access/place.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The alignment at which GCC for a 32-bit target keeps a pair of words in registers, even at -Og.
template <class Word>
inline constexpr std::size_t pair_alignment =
    sizeof(void*) == 4 && sizeof(Word) <= 4 ? 2 * sizeof(Word) : alignof(Word);

}

/// What `field = value` gives: the value, checked and shifted into place. It does nothing until it
/// is handed to `write`, `modify`, `poll`, `pack` or a snapshot's `set`.
template <class Traits> struct [[nodiscard]] assignment {
  using field = Traits;
  typename Traits::word bits;
  static constexpr typename Traits::word mask =
      static_cast<typename Traits::word>(Traits::low_mask << Traits::lsb);
  static constexpr std::uint32_t register_distance = 0;
};

/// An assignment to an element of a field array. Its mask depends on the index, so it is stored.
template <class Traits>
  requires(Traits::is_array && !Traits::runs_on)
struct [[nodiscard]] assignment<Traits> {
  using field = Traits;
  alignas(detail::pair_alignment<typename Traits::word>) typename Traits::word bits;
  typename Traits::word mask;
  static constexpr std::uint32_t register_distance = 0;
};

/// An assignment to an element of a field array that spans several registers, so that the index
/// also picks the register. It holds only two words; `detail::expanded` works out the mask and the
/// register.
template <class Traits>
  requires(Traits::is_array && Traits::runs_on)
struct [[nodiscard]] assignment<Traits> {
  using field = Traits;
  alignas(detail::pair_alignment<typename Traits::word>) typename Traits::word bits;
  std::uint32_t position;
};

/// What `field = address_of(buffer)` gives. Only a handle takes it, since the bus knows the
/// address.
template <class Traits> struct [[nodiscard]] buffer_assignment {
  using field = Traits;
  buffer_address buffer;

  /// Returns `field = address`. Fails if that does not fit the field.
  template <integer T> TILEHAL_INLINE static constexpr assignment<Traits> with(T address) {
    return {static_cast<typename Traits::word>(detail::encode<Traits>(checked_value<T>{address})
                                               << Traits::lsb)};
  }
};

namespace detail {

template <class T> inline constexpr bool is_assignment = false;
template <class Traits> inline constexpr bool is_assignment<assignment<Traits>> = true;

template <class T> inline constexpr bool is_buffer_assignment = false;
template <class Traits>
inline constexpr bool is_buffer_assignment<buffer_assignment<Traits>> = true;

template <class Traits, class T>
using assignment_from =
    assignment<std::conditional_t<is_only_read<T, Traits>(), compared<Traits>, Traits>>;

/// A type that a field does not take.
template <class T, class Traits>
concept foreign_value = !run_time_value<T, Traits> && !constant_value<T, Traits>;

template <class Traits, class T>
using foreign_refusal =
    refusal<std::is_enum_v<T> ? mistake::foreign_enum : mistake::foreign_type, Traits>;

/// How many bits an array's element lies above the first element in its register.
template <class Traits> TILEHAL_INLINE constexpr unsigned shift_of(std::uint32_t position) {
  constexpr std::uint32_t in_one_register = Traits::spec.array.count;
  constexpr bool leaves_it = Traits::runs_on && Traits::spec.run_length > in_one_register;
  return (leaves_it ? position % in_one_register : position) * Traits::stride;
}

/// The address distance from the register that holds an array's first element to the one that holds
/// the element at `position`.
template <class Traits>
TILEHAL_INLINE constexpr std::uint32_t register_distance_of(std::uint32_t position) {
  constexpr std::uint32_t in_one_register = Traits::spec.array.count;
  constexpr auto stride = static_cast<std::uint32_t>(Traits::place::node.array.stride);
  constexpr bool leaves_it = Traits::spec.run_length > in_one_register;
  return leaves_it ? position / in_one_register * stride : 0;
}

/// An assignment with its mask and its register worked out.
template <class Traits> struct expanded_assignment {
  using field = Traits;
  typename Traits::word bits;
  typename Traits::word mask;
  std::uint32_t register_distance;
};

/// The same for a location that has been moved to the element's register already. As it is only two
/// words, GCC keeps it off the stack at -Og.
template <class Traits> struct located_assignment {
  using field = Traits;
  alignas(pair_alignment<typename Traits::word>) typename Traits::word bits;
  typename Traits::word mask;
  static constexpr std::uint32_t register_distance = 0;
};

/// The bits of an array's element in its own register.
template <class Traits>
TILEHAL_INLINE constexpr typename Traits::word element_mask(std::uint32_t position) {
  return static_cast<typename Traits::word>(Traits::low_mask << Traits::lsb
                                                             << shift_of<Traits>(position));
}

/// Returns `one` in a form that has `bits`, `mask` and `register_distance`.
template <class A> TILEHAL_INLINE constexpr auto expanded(A one) {
  using field = typename A::field;
  if constexpr (field::runs_on)
    return expanded_assignment<field>{one.bits, element_mask<field>(one.position),
                                      register_distance_of<field>(one.position)};
  else
    return one;
}

}

/// What `field = value` gives.
template <class T>
concept field_assignment = detail::is_assignment<T>;

/// What `write` and `modify` take: `field = value`, or `field = address_of(buffer)`.
template <class T>
concept write_argument = field_assignment<T> || detail::is_buffer_assignment<T>;

/// One element of a field array, picked by `array[index]`. It is assigned and read like a field.
template <class Traits> struct field_element {
  using word = typename Traits::word;
  std::uint32_t position;

  TILEHAL_CALL constexpr assignment<Traits> operator=(detail::field_constant<Traits> value) const {
    return holding(static_cast<word>(value.bits >> Traits::lsb));
  }
  template <detail::run_time_value<Traits> T>
  TILEHAL_CALL constexpr detail::assignment_from<Traits, T> operator=(T value) const {
    return holding<detail::assignment_from<Traits, T>>(detail::encode<Traits>(value));
  }
  template <detail::foreign_value<Traits> T>
  constexpr assignment<Traits> operator=(const T&) const {
    static_cast<void>(detail::foreign_refusal<Traits, T>::accepted);
    return {};
  }

  /// Assigns `low` to this element. `low` must be checked already, and not yet shifted.
  template <class Result = assignment<Traits>>
  TILEHAL_INLINE constexpr Result holding(word low) const {
    const unsigned shift = detail::shift_of<Traits>(position);
    const auto bits = static_cast<word>(low << Traits::lsb << shift);
    if constexpr (Traits::runs_on)
      return {bits, position};
    else
      return {bits, static_cast<word>(Traits::low_mask << Traits::lsb << shift)};
  }
};

/// A field: entry `Index` of the fields' table, in the register at `Place`. A register that has no
/// fields is also a `Field`. Its only lower-case members are its enumerators.
template <class Place, std::uint32_t Index, std::uint32_t Position = 0, class Names = No_names>
struct Field : Part<Place>, Names {
  using Traits = detail::field_traits<Place, Index, Position, Names>;

  Field() = default;
  /// A generated header passes the field's description, only so that an editor shows it.
  consteval explicit Field(const char* /*description*/) {}

  /// A constant, which the compiler checks.
  TILEHAL_INLINE constexpr assignment<Traits>
  operator=(detail::field_constant<Traits> value) const {
    return {value.bits};
  }

  /// `checked(x)`, `masked(x)`, or a value whose type always fits.
  template <detail::run_time_value<Traits> T>
  TILEHAL_CALL constexpr detail::assignment_from<Traits, T> operator=(T value) const {
    using Word = typename Traits::word;
    // The common case is spelled out, since each nested call costs flash at -O0.
    if constexpr (requires {
                    requires detail::is_masked<T> && std::is_unsigned_v<decltype(T::value)> &&
                                 std::is_integral_v<Word> && !Traits::is_always;
                  })
      return {
          static_cast<Word>((static_cast<Word>(value.value) & Traits::low_mask) << Traits::lsb)};
    else
      return {static_cast<Word>(detail::encode<Traits>(value) << Traits::lsb)};
  }

  /// The address at which a device sees a buffer.
  TILEHAL_INLINE constexpr buffer_assignment<Traits> operator=(buffer_address buffer) const {
    return {buffer};
  }

  template <detail::foreign_value<Traits> T>
  constexpr assignment<Traits> operator=(const T&) const {
    static_cast<void>(detail::foreign_refusal<Traits, T>::accepted);
    return {};
  }
};

/// An array of fields, such as one bit for each pin.
template <class Place, std::uint32_t Index, class Names>
struct Field<Place, Index, any_element, Names> : Part<Place>, Names {
  using Traits = detail::field_traits<Place, Index, any_element, Names>;

  Field() = default;
  consteval explicit Field(const char* /*description*/) {}

  /// The element at a constant index, `checked(i)` or `masked(i)`.
  TILEHAL_CALL constexpr field_element<Traits>
  operator[](detail::array_index<detail::field_array<Traits>> index) const {
    return {detail::position_of<detail::field_array<Traits>>(index)};
  }

  /// An enumerator by name, in a description that the compiler has read.
  template <class Key>
    requires requires(Key key) { Names{}[key]; }
  constexpr auto operator[](Key key) const {
    return Names{}[key];
  }

  template <class T> constexpr assignment<Traits> operator=(const T&) const {
    static_cast<void>(
        detail::refusal<detail::mistake_if(sizeof(T) != 0, detail::mistake::needs_element),
                        Traits>::accepted);
    return {};
  }
};

namespace detail {

/// The field that a selector names, and the type that reading it gives.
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

/// What `set_bits`, `clear_bits` and `toggle_bits` take: a field, `array[index]`, or `field = bits`
/// for some of a field's bits.
template <class T>
concept bits_argument = (field_selector<T> && !detail::is_actual<T>) || field_assignment<T>;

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
    return decode<field>(static_cast<Word>(
        word >> (field::lsb + shift_of<field>(selector.position)) & field::low_mask));
  else
    return decode<field>(static_cast<Word>(word >> field::lsb & field::low_mask));
}

/// Whether a field of `word` reads as the same value as `wanted` does. Their bits may differ, since
/// one enumerator may stand for several patterns.
template <class A> constexpr bool reads_as(typename A::field::word word, A wanted) {
  using Traits = typename A::field;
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

/// A field's bits, set in its register's word. For a whole array, those of all its elements.
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
[[nodiscard]] TILEHAL_INLINE constexpr detail::value_word<Place>
mask_of(const Field<Place, Index, Position, Names>&) {
  constexpr auto mask = static_cast<detail::value_word<Place>>(
      mask_of(Place::tables::layout.fields[Index], Position));
  return mask;
}

/// The bits of `array[index]`.
template <class Traits>
[[nodiscard]] TILEHAL_INLINE constexpr typename Traits::word
mask_of(field_element<Traits> element) {
  return element.holding(Traits::low_mask).bits;
}

/// The register that holds a field, for calls that take a whole register.
template <class Place> constexpr Register<Place> register_of(const Part<Place>&) { return {}; }

}
