#pragma once

#include <tilehal/access/field.hpp>
#include <tilehal/access/update.hpp>

#include <concepts>
#include <type_traits>

// A register's value away from the bus. All of it works in constant expressions.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The whole register as one field, so that a raw word is checked as any value is.
template <class Place> struct whole_register : place_name<Place> {
  using names = No_names;
  using word = value_word<Place>;
  using value = word;
  static constexpr unsigned bits = Place::node.words() * Place::node.word_bits;
  static constexpr unsigned lsb = 0;
  static constexpr bool minus_one = false, is_signed = false, only_enumerated = false;
  static constexpr word low_mask = static_cast<word>(register_bits::mask(0, bits));
  static constexpr std::int64_t minimum = 0;
  static constexpr std::uint64_t maximum = low_bits(bits);
};

/// A raw word of a register: a constant that fits, or a run-time value as for a field.
template <class Place> struct raw_word {
  using whole = whole_register<Place>;
  value_word<Place> bits;

  template <constant_value<whole> T, class... None>
  consteval raw_word(T given, None...) : bits{encode_constant<whole>(given)} {}
  template <variable T>
    requires constant_value<T, whole>
  consteval raw_word(T& given) : raw_word{a_run_time_value_must_say_checked_or_masked(given)} {}
  template <run_time_value<whole> T>
  TILEHAL_INLINE constexpr raw_word(T given) : bits{encode<whole>(given)} {}
};

struct no_flags {};

}

/// The value of one register, as one read gave it.
template <class Place> class snapshot {
  static constexpr auto flags = static_cast<detail::value_word<Place>>(
      detail::classes_of<Place>.zeros | detail::classes_of<Place>.ones);

public:
  using word = detail::value_word<Place>;

  /// Takes exactly a `word`; `unpack` checks any other value.
  template <std::same_as<word> Word>
  TILEHAL_INLINE constexpr explicit snapshot(Word whole_word) : raw_{whole_word} {}

  /// A field of the value. `value[actual(field)]` gives a minus-one field's actual value.
  template <field_selector T>
  [[nodiscard]] TILEHAL_INLINE constexpr value_of<T> operator[](T selector) const {
    static_assert(detail::same_register<typename detail::selection<T>::field::place, Place>,
                  "tilehal: this field is of another register");
    return detail::extract(raw_, selector);
  }

  /// Changes fields in the value. A flag is written back only if it is named here.
  template <field_assignment First, field_assignment... Rest>
  TILEHAL_INLINE constexpr snapshot& set(First first, Rest... rest) {
    using named = detail::place_assigned<First>;
    static_assert(detail::same_register<named, Place>,
                  "tilehal: this field is of another register");
    if constexpr (detail::verdict<
                      detail::mistake_in<detail::intent::set, First, Rest...>>::accepted) {
      using update = detail::update<detail::intent::set, named, First, Rest...>;
      update::require_distinct(first, rest...);
      const word mask = update::mask(first, rest...);
      raw_ = static_cast<word>((raw_ & ~mask) | update::bits(first, rest...));
      if constexpr (flags != word{})
        named_flags_ = static_cast<word>(named_flags_ | (mask & flags));
    }
    return *this;
  }

  /// All of its bits.
  [[nodiscard]] TILEHAL_INLINE constexpr word raw() const { return raw_; }

  /// The word that `handle.write(snapshot)` stores: the value, with every flag spared that `set`
  /// did not name.
  [[nodiscard]] TILEHAL_INLINE constexpr word sparing_flags() const {
    if constexpr (flags == word{}) {
      return raw_;
    } else {
      constexpr auto ones = static_cast<word>(detail::classes_of<Place>.ones);
      const auto spared = static_cast<word>(flags & ~named_flags_);
      return static_cast<word>((raw_ & ~spared) | (ones & spared));
    }
  }

  /// The word that `handle.acknowledge(snapshot)` stores: it clears the flags that are set here.
  [[nodiscard]] TILEHAL_INLINE constexpr word clearing_flags() const {
    constexpr auto clearable = static_cast<word>(detail::classes_of<Place>.clearable);
    // A flag that was seen gets the opposite of the value that spares it.
    return static_cast<word>(snapshot{raw_}.sparing_flags() ^ (raw_ & clearable));
  }

  friend constexpr bool operator==(const snapshot& a, const snapshot& b) {
    return a.raw_ == b.raw_;
  }

private:
  word raw_;
  [[no_unique_address]] std::conditional_t<flags != word{}, word, detail::no_flags> named_flags_{};
};

/// The snapshot type of a register, given as `decltype(reg)`.
template <class Reg> using snapshot_of = snapshot<detail::place_of<Reg>>;

/// The word that `write` would store for these assignments, which are all of one register.
/// Read-only fields may be named, to build a value for a test.
template <field_assignment First, field_assignment... Rest>
[[nodiscard]] TILEHAL_INLINE constexpr typename First::field::word pack(First first, Rest... rest) {
  if constexpr (detail::verdict<
                    detail::mistake_in<detail::intent::value, First, Rest...>>::accepted) {
    using update =
        detail::update<detail::intent::value, detail::place_assigned<First>, First, Rest...>;
    update::require_distinct(first, rest...);
    return update::filled(first, rest...);
  } else {
    return {};
  }
}

/// A snapshot of `reg` that holds `raw`.
template <class Place>
[[nodiscard]] TILEHAL_INLINE constexpr snapshot<Place>
unpack(const Part<Place>& /*reg*/, std::type_identity_t<detail::raw_word<Place>> raw) {
  return snapshot<Place>{raw.bits};
}

/// A snapshot of `reg` as a reset leaves it.
template <class Place>
[[nodiscard]] constexpr snapshot<Place> reset_value(const Part<Place>& /*reg*/) {
  constexpr auto raw = static_cast<detail::value_word<Place>>(Place::node.reset);
  return snapshot<Place>{raw};
}

}
