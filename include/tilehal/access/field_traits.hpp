#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// The enumerators of a field that has none. Other such types have the scoped enum `Value` for
/// what is read, `Written` for values that are only written, and their enumerators as members.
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

/// What the tables say about entry `Index` of the fields, in the register at `Place`.
template <class Place, std::uint32_t Index, std::uint32_t Position, class Names>
struct field_traits {
  using place = Place;
  using names = Names;
  static constexpr std::uint32_t position = Position;
  static constexpr const field_spec& spec = Place::tables::layout.fields[Index];
  static constexpr bool is_array = Position == any_element;
  static constexpr bool only_compared = false;
  static constexpr unsigned bits = spec.bits;
  static constexpr unsigned stride = static_cast<unsigned>(spec.array.stride);
  static constexpr unsigned lsb = spec.lsb + (is_array ? 0 : Position * stride);
  static constexpr bool minus_one = spec.minus_one;
  static constexpr bool is_signed = spec.is_signed;
  static constexpr bool only_enumerated =
      spec.limit == write_limit::enumerated && spec.enumerators != 0;

  using word = value_word<Place>;
  using number = typename with_sign<bits_t<bits>, is_signed>::type;
  using value =
      typename value_enum<Names, std::conditional_t<bits == 1 && !is_signed, bool, number>>::type;
  using actual = std::conditional_t<minus_one, uint_t<bits + 1>, value>;

  /// The field's bits, moved down to bit 0.
  static constexpr word low_mask = static_cast<word>(register_bits::mask(0, bits));

  /// What may be stored.
  static constexpr std::int64_t minimum = spec.least();
  static constexpr std::uint64_t maximum = spec.greatest();

  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    if (*spec.name != '\0')
      out.push_back('.');
    append_element_name(out, spec.name, spec.array, Position);
  }
};

/// A field that was given an enumerator that is only read: it can be polled for, but not written.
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

  static constexpr const enumerator_spec* find(std::uint64_t value, enum_usage usage) {
    constexpr std::uint32_t count = Field::spec.enumerators;
    return enumerator_of({.enumerators = table.all},
                         {.name = nullptr, .lsb = 0, .bits = 0, .enumerators = count}, value,
                         usage);
  }
};

/// What a field's enumerators have among them.
struct enum_summary {
  bool patterns = false; ///< one that stands for several values that are read
  bool two_way = false;  ///< one that is both read and written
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

/// The value of a field whose bits are the low ones of `low`, with none above them set.
template <class Field>
TILEHAL_INLINE constexpr typename Field::value decode(typename Field::word low) {
  using value = typename Field::value;
  if constexpr (std::is_enum_v<value>) {
    if constexpr (enum_summary_of<Field>.patterns) {
      const auto* named =
          enum_table<Field>::find(static_cast<std::uint64_t>(low), enum_usage::read);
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
