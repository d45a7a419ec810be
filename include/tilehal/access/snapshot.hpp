#pragma once

#include <tilehal/access/call_plan.hpp>
#include <tilehal/access/field.hpp>
#include <tilehal/access/perform.hpp>

#include <type_traits>

// A copy of a register's value, which can be read and changed with no bus access. All of it works
// in constant expressions.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The bits of the whole register at `Place`.
template <class Place>
inline constexpr bit_classes classes_of = classify_bits(Place::tables::layout, Place::node);

/// The whole register as one field, so that a raw word is checked as any value is.
template <class Place> struct whole_register : place_name<Place> {
  using names = No_names;
  using word = value_word<Place>;
  using value = word;
  static constexpr unsigned bits = Place::node.words() * Place::node.word_bits;
  static constexpr unsigned lsb = 0;
  static constexpr layout_spec layout{};
  static constexpr field_spec spec{.name = "", .lsb = lsb, .bits = bits};
  static constexpr bool minus_one = false, is_signed = false, is_always = false;
  static constexpr word low_mask = static_cast<word>(register_bits::mask(0, bits));
};

/// A raw word of a register: a constant that fits, or a run-time value as for a field.
template <class Place> struct raw_word {
  using whole = whole_register<Place>;
  value_word<Place> bits;

  template <constant_value<whole> T, class... None>
  consteval raw_word(T given, None...)
      : bits{field_constant<whole>{static_cast<const T&>(given)}.bits} {}
  template <variable T>
    requires constant_value<T, whole>
  consteval raw_word(T& given) : raw_word{a_run_time_value_must_say_checked_or_masked(given)} {}
  template <run_time_value<whole> T>
  TILEHAL_INLINE constexpr raw_word(T given) : bits{encode<whole>(given)} {}
};

/// Stops the compiler unless a snapshot of the register at `Place` holds `Field`.
template <class Place, class Field>
using snapshot_check =
    refusal<mistake_if(!same_register<typename Field::place, Place> || Field::runs_on,
                       mistake::other_register),
            Field>;

/// Writes the name of a register, and those of its fields whose reset values differ among members.
template <class Place> struct varying_fields {
  static constexpr void append(text_sink auto& out) {
    place_name<Place>::append(out);
    append_fields(out, Place::tables::layout, Place::node, Place::node.reset_varies);
  }
};

struct no_flags {};

#if defined(TILEHAL_DEBUG_FIELDS) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
/// Stands for the fields of a register for which no header declares bit-fields.
struct not_generated {};
template <class Row> not_generated Bit_fields(const void*, Row);

/// The register's fields as bit-fields. The generated overload is found through the tables' type.
template <class Place>
using bit_fields_of = decltype(Bit_fields(static_cast<const typename Place::tables*>(nullptr),
                                          table_row<Place::index>{}));
#define TILEHAL_WITH_FIELDS(declaration)                                                           \
  union {                                                                                          \
    declaration;                                                                                   \
    detail::bit_fields_of<Place> fields;                                                           \
  }
// GCC loses track of a struct that it keeps in a register, so using a snapshot puts it in memory.
#define TILEHAL_KEEP_VISIBLE()                                                                     \
  if (!std::is_constant_evaluated())                                                               \
  detail::keep_in_memory(*this)
template <class T> TILEHAL_INLINE void keep_in_memory(const T& object) {
  __asm__ volatile("" : : "r"(&object), "m"(object));
}
#else
#define TILEHAL_WITH_FIELDS(declaration) declaration
#define TILEHAL_KEEP_VISIBLE()
#endif

}

/// The value of one register, as one read gave it.
template <class Place> class snapshot {
  static constexpr auto flags = static_cast<detail::value_word<Place>>(
      detail::classes_of<Place>.zeros | detail::classes_of<Place>.ones);

public:
  using word = detail::value_word<Place>;

  /// Takes only the type `word`. For any other type use `unpack`, which checks the value.
  template <class Word>
    requires std::is_same_v<Word, word>
  TILEHAL_INLINE constexpr explicit snapshot(Word whole_word) : raw_{whole_word} {}

  /// A field of the value. `value[actual(field)]` gives a minus-one field's actual value.
  template <field_selector T>
  [[nodiscard]] TILEHAL_CALL constexpr value_of<T> operator[](T selector) const {
    static_cast<void>(
        detail::snapshot_check<Place, typename detail::selection<T>::field>::accepted);
    TILEHAL_KEEP_VISIBLE();
    return detail::extract(raw_, selector);
  }

  /// Changes fields in the value. A flag is written back only if it is named here.
  template <field_assignment First, field_assignment... Rest>
  TILEHAL_CALL constexpr snapshot& set(First first, Rest... rest) {
    using call =
        detail::call<detail::intent::set, typename First::field::place::scope, First, Rest...>;
    if constexpr (!detail::snapshot_check<Place, typename First::field>::accepted) {
    } else if constexpr (detail::call_check<call>::accepted) {
      if constexpr (call::plan.may_overlap)
        detail::require_distinct(first, rest...);
      const auto mask = static_cast<word>((first.mask | ... | rest.mask));
      raw_ = static_cast<word>((raw_ & ~mask) | (first.bits | ... | rest.bits));
      if constexpr (flags != word{})
        named_flags_ = static_cast<word>(named_flags_ | (mask & flags));
    }
    TILEHAL_KEEP_VISIBLE();
    return *this;
  }

  /// All of its bits.
  [[nodiscard]] TILEHAL_INLINE constexpr word raw() const {
    TILEHAL_KEEP_VISIBLE();
    return raw_;
  }

  /// The word that `handle.write(snapshot)` stores. Each flag that `set` did not name gets the
  /// value that spares it, and an `always` field gets its value.
  [[nodiscard]] TILEHAL_INLINE constexpr word sparing_flags() const {
    constexpr auto always = static_cast<word>(detail::classes_of<Place>.always);
    constexpr auto fill =
        static_cast<word>(detail::classes_of<Place>.ones | detail::classes_of<Place>.always_value);
    word replaced = always;
    if constexpr (flags != word{})
      replaced = static_cast<word>(always | (flags & ~named_flags_));
    return static_cast<word>((raw_ & ~replaced) | (fill & replaced));
  }

  /// The word that `handle.acknowledge(snapshot)` stores: it clears the flags that are set here.
  [[nodiscard]] TILEHAL_INLINE constexpr word clearing_flags() const {

    constexpr auto kept =
        static_cast<word>(~(detail::classes_of<Place>.zeros | detail::classes_of<Place>.ones |
                            detail::classes_of<Place>.always) |
                          detail::classes_of<Place>.clearable);
    constexpr auto sparing =
        static_cast<word>(detail::classes_of<Place>.ones | detail::classes_of<Place>.always_value);
    // A flag that was seen gets the opposite of the value that spares it.
    return static_cast<word>((raw_ & kept) ^ sparing);
  }

  friend constexpr bool operator==(const snapshot& a, const snapshot& b) {
    return a.raw_ == b.raw_;
  }

private:
  // With TILEHAL_DEBUG_FIELDS, a debugger also sees the word as `fields`.
  TILEHAL_WITH_FIELDS(alignas(flags != word{} ? detail::pair_alignment<word> : alignof(word))
                          word raw_);
  [[no_unique_address]] std::conditional_t<flags != word{}, word, detail::no_flags> named_flags_{};
};

/// The snapshot type of a register, given as `decltype(reg)`.
template <class Reg> using snapshot_of = snapshot<detail::place_of<Reg>>;

/// The word that `write` would store for these assignments, which are all of one register.
/// Read-only fields may be named, to build a value for a test.
template <field_assignment First, field_assignment... Rest>
[[nodiscard]] TILEHAL_CALL constexpr typename First::field::word pack(First first, Rest... rest) {
  using call =
      detail::call<detail::intent::pack, typename First::field::place::scope, First, Rest...>;
  if constexpr (detail::call_check<call>::accepted) {
    if constexpr (call::plan.may_overlap)
      detail::require_distinct(first, rest...);
    return static_cast<typename call::word>((call::fill & ~(first.mask | ... | rest.mask)) |
                                            (first.bits | ... | rest.bits));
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

/// A snapshot of `reg` as a reset leaves it. For a family, all members must agree on that.
template <class Place>
[[nodiscard]] constexpr snapshot<Place> reset_value(const Part<Place>& /*reg*/) {
  static_cast<void>(detail::refusal<detail::mistake_if(Place::node.reset_varies != register_bits{},
                                                       detail::mistake::depends_on_member),
                                    detail::varying_fields<Place>>::accepted);
  constexpr auto raw = static_cast<detail::value_word<Place>>(Place::node.reset);
  return snapshot<Place>{raw};
}

}

#undef TILEHAL_KEEP_VISIBLE
#undef TILEHAL_WITH_FIELDS
