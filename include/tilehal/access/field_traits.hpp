#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// The `Names` of a field that has no enumerators. Any other `Names` has a member for each
/// enumerator. Its type is the enum `Value` if it can be read, and the enum `Written` if it is
/// write-only.
struct No_names {};

namespace detail {

template <class Names, class Otherwise> struct value_enum {
  using type = Otherwise;
};
template <class Names, class Otherwise>
  requires requires { typename Names::Value; }
struct value_enum<Names, Otherwise> {
  using type = typename Names::Value;
};

template <class T, bool Signed> struct with_sign {
  using type = T;
};
template <class T> struct with_sign<T, true> : std::make_signed<T> {};

/// The types that go with a field.
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
struct field_types {
  static constexpr const field_spec& spec = Place::tables::layout.fields[Index];
  static constexpr bool runs_on =
      Position == any_element && Place::is_array && spec.run_length != 0;
  using place =
      std::conditional_t<runs_on, tilehal::place<typename Place::parent, Place::index>, Place>;
  using number = typename with_sign<bits_t<spec.bits>, spec.is_signed>::type;
  using value = typename value_enum<
      Names, std::conditional_t<spec.bits == 1 && !spec.is_signed, bool, number>>::type;
  using actual = std::conditional_t<spec.minus_one, uint_t<spec.bits + 1u>, value>;
};

/// What the tables say about entry `Index` of the fields, in the register at `Place`. The types
/// come from `field_types`: if one depended on a constant of this struct, GCC would put that
/// constant's name in the debug file.
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
struct field_traits {
  using types = field_types<Place, Index, Position, Names>;
  using names = Names;
  static constexpr std::uint32_t index = Index;
  static constexpr std::uint32_t position = Position;
  static constexpr const layout_spec& layout = Place::tables::layout;
  static constexpr const field_spec& spec = layout.fields[Index];
  static constexpr bool is_array = Position == any_element;

  /// Whether this array continues through all registers of the array at `Place`. Its `place` is
  /// then the first of those, which lies in the scope around the array.
  static constexpr bool runs_on = types::runs_on;
  using place = typename types::place;
  using named_place = Place;

  static constexpr bool only_compared = false;
  static constexpr unsigned bits = spec.bits;
  static constexpr unsigned stride = static_cast<unsigned>(spec.array.stride);
  static constexpr unsigned lsb = spec.lsb + (is_array ? 0 : Position * stride);
  static constexpr bool minus_one = spec.minus_one;
  static constexpr bool is_signed = spec.is_signed;
  static constexpr bool is_always = spec.limit == write_limit::always;

  using word = value_word<Place>;
  using value = typename types::value;
  using actual = typename types::actual;

  /// The field's bits, moved down to bit 0.
  static constexpr word low_mask = static_cast<word>(register_bits::mask(0, bits));

  /// Writes the manual's name: "CTRL.Enable".
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    if (*spec.name != '\0')
      out.push_back('.');
    append_element_name(out, spec.name, spec.array, Position);
  }
};

/// The range of indices of a field array. If the array spans several registers, the range covers
/// them all; reached through one particular register, it covers only that register's elements.
template <class Field> struct field_array {
  static constexpr array_spec array = [] {
    array_spec all = Field::spec.array;
    if (Field::runs_on)
      all.count = Field::spec.run_length;
    else if (Field::spec.run_length != 0)
      all.first += Field::place::position * all.count;
    return all;
  }();

  static constexpr void append(text_sink auto& out) { Field::append(out); }
};

/// Marks an assignment of a read-only enumerator, which can be polled for but not written.
template <class Field> struct compared : Field {
  static constexpr bool only_compared = true;
};

/// A field's enumerators without their names, small enough to be searched at run time.
template <class Field> struct enum_table {
  struct rows {
    enumerator_spec all[Field::spec.enumerators];
  };
  static constexpr rows table = [] {
    rows copy{};
    for (std::uint32_t i = 0; i < Field::spec.enumerators; ++i) {
      copy.all[i] = Field::place::tables::layout.enumerators[Field::spec.first_enumerator + i];
      copy.all[i].name = nullptr;
    }
    return copy;
  }();

  /// A layout and a field that have these enumerators and nothing else.
  static constexpr layout_spec layout() { return {.enumerators = table.all}; }
  static constexpr field_spec field() {
    constexpr std::uint32_t count = Field::spec.enumerators;
    return {.name = nullptr, .lsb = 0, .bits = 0, .enumerators = count};
  }
};

/// Which kinds of enumerator a field has.
struct enum_summary {
  bool patterns = false; ///< at least one stands for several values that are read
  bool two_way = false;  ///< at least one is both read and written
};

constexpr enum_summary summarize_enum(const layout_spec& layout, const field_spec& field) {
  enum_summary summary;
  for (std::uint32_t i = 0; i < field.enumerators; ++i) {
    const enumerator_spec& each = layout.enumerators[field.first_enumerator + i];
    summary.patterns = summary.patterns || each.is_default || each.dont_care != 0;
    summary.two_way = summary.two_way || each.usage == enum_usage::both;
  }
  return summary;
}

template <class Field>
inline constexpr enum_summary enum_summary_of =
    summarize_enum(Field::place::tables::layout, Field::spec);

/// Converts a field's bits to its value. `low` holds them from bit 0, and its other bits are 0.
template <class Field>
TILEHAL_INLINE constexpr typename Field::value decode(typename Field::word low) {
  using value = typename Field::value;
  if constexpr (std::is_enum_v<value>) {
    if constexpr (enum_summary_of<Field>.patterns) {
      const auto* named = enumerator_of(enum_table<Field>::layout(), enum_table<Field>::field(),
                                        static_cast<std::uint64_t>(low), enum_usage::read);
      if (named != nullptr)
        return static_cast<value>(named->value);
    }
    return static_cast<value>(static_cast<uint_t<Field::bits>>(low));
  } else if constexpr (Field::is_signed) {
    using natural = uint_t<(Field::bits <= 32 ? 32 : 64)>;
    constexpr unsigned spare = 8 * sizeof(natural) - Field::bits;
    return static_cast<value>(
        static_cast<std::make_signed_t<natural>>(static_cast<natural>(low) << spare) >> spare);
  } else if constexpr (Field::bits == 1) {
    return low != typename Field::word{};
  } else {
    return static_cast<value>(low);
  }
}

}
}
