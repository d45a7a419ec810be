#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/field_check.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI::detail {

/// The `Names` of a field that has no enumerators. Any other `Names` has a member for each
/// enumerator. Its type is the enum `Value` if it can be read, and the enum `Written` if it is
/// write-only.
struct No_names {};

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

/// Stands for the table entry of a field whose code says all that a call needs.
struct not_special {
  static constexpr field_spec spec{.name = "", .lsb = 0, .bits = 0};
  static constexpr layout_spec enumerators{};
};

/// The table entry of a special field: an array, or a field that limits its values.
template <class Tables, std::uint32_t Row, std::uint64_t Code> struct special_field {
  static constexpr const field_spec& spec = special_at<Tables, Row, Code>;

  /// The field's enumerators without their names, so that they can be searched at run time.
  struct rows {
    enumerator_spec all[spec.enumerators + 1];
  };
  static constexpr rows nameless = [] {
    rows copy{};
    if constexpr (spec.enumerators != 0)
      for (std::uint32_t i = 0; i < spec.enumerators; ++i) {
        copy.all[i] = Tables::enumerators[spec.first_enumerator + i];
        copy.all[i].name = nullptr;
      }
    return copy;
  }();
  static constexpr layout_spec enumerators{.enumerators = nameless.all};
};

/// What values a field takes and gives, in a register whose value is a `Word`. All fields of one
/// width and sign that have no enum and no limit share one rule, which the compiler works out once.
template <class Word, std::uint64_t Code, class Names, class Limits> struct value_rule {
  using word = Word;
  using names = Names;
  using limits = Limits;
  static constexpr const field_facts& facts = decoded<Code>;
  static constexpr unsigned bits = facts.bits;
  static constexpr field_spec spec{.name = nullptr,
                                   .lsb = 0,
                                   .bits = bits,
                                   .is_signed = facts.is_signed,
                                   .limit = Limits::spec.limit,
                                   .minimum = Limits::spec.minimum,
                                   .maximum = Limits::spec.maximum,
                                   .enumerators = Limits::spec.enumerators};
  /// The field's bits, moved down to bit 0.
  static constexpr Word low_mask = static_cast<Word>(~Word{}) >> (8 * sizeof(Word) - bits);

  using number = typename with_sign<bits_t<bits>, facts.is_signed>::type;
  using value = typename value_enum<Names, if_t<bits == 1 && !facts.is_signed, bool, number>>::type;
  using actual = if_t<facts.minus_one, uint_t<bits + 1u>, value>;
};

/// Entry `index` of a list of names that each end in a null.
constexpr const char* listed_name(const char* names, unsigned index) {
  for (; index != 0; --index)
    names += __builtin_strlen(names) + 1;
  return names;
}

/// What a call knows of the field with this `Code`, in the register at `Place`. `Position` picks an
/// array's element, or is `any_element` for the whole array.
template <class Place, std::uint64_t Code, class Names, std::uint32_t Position>
struct field_traits {
  static constexpr const field_facts& facts = decoded<Code>;
  static constexpr bool is_array = Position == any_element;
  /// Whether this array continues through all registers of the array at `Place`. Its `place` is
  /// then the first of those, which lies in the scope around the array.
  static constexpr bool runs_on = is_array && Place::is_array && facts.runs_on;
  using place = if_t<runs_on, detail::place<typename Place::parent, Place::row>, Place>;
  using named_place = Place;

  using word = typename Place::word;
  using special = if_t<facts.special != 0, special_field<typename Place::tables, Place::row, Code>,
                       not_special>;
  using rule = value_rule<word, Code & field_facts::value_bits, Names,
                          if_t<facts.limited || facts.patterns, special, not_special>>;

  static constexpr unsigned stride = static_cast<unsigned>(special::spec.array.stride);
  static constexpr unsigned lsb = facts.lsb + (is_array ? 0 : Position * stride);
  /// The field's bits in its register; for a whole array, those of all its elements.
  static constexpr word mask = is_array ? static_cast<word>(mask_of(special::spec))
                                        : static_cast<word>(rule::low_mask << lsb);
  static constexpr part_title title{listed_name(Place::facts.names, facts.index + 1), &Place::title,
                                    &special::spec.array, Position};
};

/// The range of indices of a field array. If the array spans several registers, the range covers
/// them all; reached through one particular register, it covers only that register's elements.
template <class Field> struct field_array {
  static constexpr const part_title& title = Field::title;
  static constexpr array_spec array = [] {
    array_spec all = Field::special::spec.array;
    if (Field::runs_on)
      all.count = Field::special::spec.run_length;
    else if (Field::facts.runs_on)
      all.first += Field::place::position * all.count;
    return all;
  }();
};

/// How many bits an array's element lies above the first element in its register.
template <class Field> TILEHAL_INLINE constexpr unsigned shift_of(std::uint32_t position) {
  constexpr std::uint32_t in_one_register = Field::special::spec.array.count;
  constexpr bool leaves_it = Field::runs_on && Field::special::spec.run_length > in_one_register;
  return (leaves_it ? position % in_one_register : position) * Field::stride;
}

/// The bits of an array's element in its own register.
template <class Field>
TILEHAL_INLINE constexpr typename Field::word element_mask(std::uint32_t position) {
  return static_cast<typename Field::word>(Field::rule::low_mask << Field::lsb
                                                                 << shift_of<Field>(position));
}

/// The address distance from the register that holds an array's first element to the one that holds
/// the element at `position`.
template <class Field>
TILEHAL_INLINE constexpr std::uint32_t register_distance_of(std::uint32_t position) {
  constexpr std::uint32_t in_one_register = Field::special::spec.array.count;
  constexpr auto stride = static_cast<std::uint32_t>(Field::place::facts.array.stride);
  constexpr bool leaves_it = Field::special::spec.run_length > in_one_register;
  return leaves_it ? position / in_one_register * stride : 0;
}

/// Converts a field's bits to its value. `low` holds them from bit 0, and its other bits are 0.
template <class Rule>
TILEHAL_INLINE constexpr typename Rule::value decode(typename Rule::word low) {
  using value = typename Rule::value;
  if constexpr (Rule::facts.msb0)
    low = reversed_bits(low, Rule::bits);
  if constexpr (std::is_enum_v<value>) {
    if constexpr (Rule::facts.patterns)
      if (const auto* named = enumerator_of(Rule::limits::enumerators, Rule::spec,
                                            static_cast<std::uint64_t>(low), enum_usage::read))
        return static_cast<value>(named->value);
    return static_cast<value>(static_cast<uint_t<Rule::bits>>(low));
  } else if constexpr (Rule::facts.is_signed) {
    using natural = uint_t<(Rule::bits <= 32 ? 32 : 64)>;
    constexpr unsigned spare = 8 * sizeof(natural) - Rule::bits;
    return static_cast<value>(
        static_cast<std::make_signed_t<natural>>(static_cast<natural>(low) << spare) >> spare);
  } else if constexpr (Rule::bits == 1) {
    return low != typename Rule::word{};
  } else {
    return static_cast<value>(low);
  }
}

}
