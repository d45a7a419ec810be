#pragma once

#include <tilehal/access/call_plan.hpp>
#include <tilehal/access/field.hpp>
#include <tilehal/core/enables.hpp>

#include <type_traits>

// A copy of a register's value, which can be read and changed with no bus access. All of it works
// in constant expressions.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The whole register at `Place` as one field, so that a raw word is checked as any value is.
template <class Place> struct whole_word {
  static constexpr unsigned lsb = 0;
  static constexpr const part_title& title = Place::title;
  using rule = value_rule<
      typename Place::word,
      field_facts{.bits = unsigned{Place::facts.shape.words} * Place::facts.shape.word_bits}.code(),
      No_names, not_special>;
};

/// A raw word of a register: a constant that fits, or a run-time value as for a field.
template <class Place> struct raw_word {
  using whole = whole_word<Place>;
  using rule = typename whole::rule;
  typename Place::word bits;

  template <constant_value<rule> T, class... None>
  consteval raw_word(T given, None...)
      : bits{field_constant<whole>{static_cast<const T&>(given)}.bits} {}
  template <variable T>
    requires constant_value<T, rule>
  consteval raw_word(T& given) : raw_word{a_run_time_value_must_say_checked_or_masked(given)} {}
  template <run_time_value<rule> T>
  TILEHAL_INLINE constexpr raw_word(T given) : bits{encode<rule, whole>(given)} {}
  template <class T>
  TILEHAL_INLINE constexpr raw_word(register_address<T> given) : raw_word{checked(given.value)} {}
};

/// Stops the compiler unless a snapshot of the register at `Place` holds `Field`.
template <class Place, class Field>
using snapshot_verdict =
    verdict<mistake_if(!same_register<typename Field::place, Place> || Field::runs_on,
                       mistake::other_register),
            Field>;

/// The step of a call that reaches no bus, and so takes fields of any scope.
template <intent Intent, class First, class... Rest>
inline constexpr const auto& local_step =
    step_for<Intent, typename First::field::place::scope, no_option, typename First::field::place,
             First, Rest...>;

struct no_flags {};

#if defined(TILEHAL_DEBUG_FIELDS) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
/// Stands for the fields of a register for which no header declares bit-fields.
struct not_generated {};
template <class Row> not_generated Bit_fields(const void*, Row);

/// The register's fields as bit-fields. The generated overload is found through the tables' type.
template <class Place>
using bit_fields_of = decltype(Bit_fields(static_cast<const typename Place::tables*>(nullptr),
                                          table_row<Place::row>{}));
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

template <class Place, class Enables> class enabled_flags;

/// The value of one register, as one read gave it.
template <class Place> class snapshot {
  template <class, class, class> friend class basic_handle;
  static constexpr const auto& masks = detail::masks_at<Place>;
  static constexpr auto flags = static_cast<typename Place::word>(masks.zeros | masks.ones);

public:
  /// The unsigned type that holds all of the register's bits.
  using word = typename Place::word;

  /// Takes only the type `word`. For any other type use `unpack`, which checks the value.
  template <class Word>
    requires std::is_same_v<Word, word>
  TILEHAL_INLINE constexpr explicit snapshot(Word whole_word) : raw_{whole_word} {}

  /// A field of the value. `value[actual(field)]` gives a minus-one field's actual value.
  template <field_selector T>
  [[nodiscard]] TILEHAL_CALL constexpr value_of<T> operator[](T selector) const {
    static_cast<void>(
        detail::snapshot_verdict<Place, typename detail::selection<T>::field>::accepted);
    TILEHAL_KEEP_VISIBLE();
    return detail::extract(raw_, selector);
  }

  /// Whether any bit of these fields is set, by one test.
  template <detail::some_field First, detail::some_field... Rest>
  [[nodiscard]] TILEHAL_CALL constexpr bool any(First first, Rest... rest) const {
    static_cast<void>(detail::snapshot_verdict<Place, typename First::Traits>::accepted);
    return (raw() & mask_of(first, rest...)) != word{};
  }

  /// Changes fields in the value. A flag is written back only if it is named here.
  template <field_assignment First, field_assignment... Rest>
  TILEHAL_CALL constexpr snapshot& set(First first, Rest... rest) {
    constexpr const auto& step = detail::local_step<detail::intent::set, First, Rest...>;
    if constexpr (!detail::snapshot_verdict<Place, typename First::field>::accepted) {
    } else if constexpr (step.plan.problem != detail::mistake::none) {
      static_cast<void>(detail::step_refusal<step, First, Rest...>::accepted);
    } else {
      if constexpr (step.may_overlap)
        detail::require_distinct(first, rest...);
      const auto mask = static_cast<word>((first.mask | ... | rest.mask));
      raw_ = static_cast<word>((raw_ & ~mask) | (first.bits | ... | rest.bits));
      if constexpr (flags != word{})
        named_flags_ = static_cast<word>(named_flags_ | (mask & flags));
    }
    TILEHAL_KEEP_VISIBLE();
    return *this;
  }

  /// All of the register's bits, as one word.
  [[nodiscard]] TILEHAL_INLINE constexpr word raw() const {
    TILEHAL_KEEP_VISIBLE();
    return raw_;
  }

  /// Keeps only the flags and status bits that `enables` enables, bit for bit. Settings stay, so
  /// the result can be acknowledged. It refuses to give a flag whose enable is not seen to be at
  /// its bit.
  template <class Enables>
    requires(sizeof(word) <= 8 && sizeof(typename Enables::word) <= 8)
  [[nodiscard]] TILEHAL_CALL constexpr enabled_flags<Place, Enables>
  operator&(snapshot<Enables> enables) const {
    return {raw_, static_cast<word>(enables.raw())};
  }

  /// Whether two snapshots have the same bits.
  friend constexpr bool operator==(const snapshot& a, const snapshot& b) {
    return a.raw_ == b.raw_;
  }

private:
  /// The word that `handle.write(snapshot)` stores. Each flag that `set` did not name gets the
  /// value that spares it, and an `always` field gets its value.
  [[nodiscard]] TILEHAL_INLINE constexpr word sparing_flags() const {
    constexpr auto always = static_cast<word>(masks.always);
    constexpr auto fill = static_cast<word>(masks.ones | masks.always_value);
    word replaced = always;
    if constexpr (flags != word{})
      replaced = static_cast<word>(always | (flags & ~named_flags_));
    return static_cast<word>((raw_ & ~replaced) | (fill & replaced));
  }

  /// The word that `handle.acknowledge(snapshot)` stores: it clears the flags that are set here.
  [[nodiscard]] TILEHAL_INLINE constexpr word clearing_flags() const {
    constexpr auto kept =
        static_cast<word>(~(masks.zeros | masks.ones | masks.always) | masks.clearable);
    constexpr auto sparing = static_cast<word>(masks.ones | masks.always_value);
    // A flag that was seen gets the opposite of the value that spares it.
    return static_cast<word>((raw_ & kept) ^ sparing);
  }

  // With TILEHAL_DEBUG_FIELDS, a debugger also sees the word as `fields`.
  TILEHAL_WITH_FIELDS(alignas(flags != word{} ? detail::pair_alignment<word> : alignof(word))
                          word raw_);
  [[no_unique_address]] detail::if_t<flags != word{}, word, detail::no_flags> named_flags_{};
};

/// What `pending & enables` gives: the flags that are both pending and enabled, to be tested and
/// acknowledged. It is no snapshot, since it cannot answer for a flag whose enable is elsewhere.
template <class Place, class Enables> class enabled_flags {
  template <class, class, class> friend class basic_handle;
  friend class snapshot<Place>;
  using word = typename Place::word;
  static constexpr const auto& masks = detail::masks_at<Place>;
  static constexpr std::uint64_t settings = (masks.settings | masks.withheld) & ~masks.suspects;
  static constexpr auto status = static_cast<word>(~(settings | masks.reserved | masks.always));
  static constexpr auto paired =
      static_cast<word>(detail::enabled_bits({Place::tables::layout, detail::node_at<Place>},
                                             {Enables::tables::layout, detail::node_at<Enables>}));

  template <class Field>
  using verdict = detail::verdict<
      detail::mistake_if((Field::mask & status & ~paired) != 0, detail::mistake::no_enable), Field>;

  TILEHAL_INLINE constexpr enabled_flags(word pending, word enables)
      : seen_{static_cast<word>(pending & (paired | ~status) &
                                (enables | settings | (masks.reserved & masks.reset)))} {
    constexpr auto found = status == 0 ? detail::mistake::no_flags : detail::mistake::no_enable;
    static_cast<void>(
        detail::verdict<detail::mistake_if((status & paired) == 0, found), Place>::accepted);
  }

  snapshot<Place> seen_;

public:
  /// Whether a flag is pending and enabled, or the value of another field.
  template <field_selector T>
  [[nodiscard]] TILEHAL_CALL constexpr value_of<T> operator[](T selector) const {
    static_cast<void>(verdict<typename detail::selection<T>::field>::accepted);
    return seen_[selector];
  }

  /// Whether any of these flags is pending and enabled.
  template <detail::some_field... Fields>
  [[nodiscard]] TILEHAL_CALL constexpr bool any(Fields... fields) const {
    static_cast<void>((verdict<typename Fields::Traits>::accepted && ...));
    return seen_.any(fields...);
  }

  /// The register's word, with only those flags set that are seen to be pending and enabled.
  [[nodiscard]] TILEHAL_INLINE constexpr word raw() const { return seen_.raw(); }
};

/// The snapshot type of a register, given as `decltype(reg)`.
template <class Reg> using snapshot_of = snapshot<detail::place_of<Reg>>;

/// The word that `write` would store for these assignments, which are all of one register.
/// Read-only fields may be named, to build a value for a test.
template <field_assignment First, field_assignment... Rest>
[[nodiscard]] TILEHAL_CALL constexpr typename First::field::word pack(First first, Rest... rest) {
  using word = typename First::field::word;
  constexpr const auto& step = detail::local_step<detail::intent::pack, First, Rest...>;
  if constexpr (step.plan.problem != detail::mistake::none) {
    static_cast<void>(detail::step_refusal<step, First, Rest...>::accepted);
    return {};
  } else {
    constexpr auto fill = static_cast<word>(step.plan.fill);
    if constexpr (step.may_overlap)
      detail::require_distinct(first, rest...);
    return static_cast<word>((fill & ~(first.mask | ... | rest.mask)) |
                             (first.bits | ... | rest.bits));
  }
}

/// A snapshot of `reg` that holds `raw`.
template <class Place>
[[nodiscard]] TILEHAL_INLINE constexpr snapshot<Place>
unpack(const Part<Place>& /*reg*/, std::type_identity_t<detail::raw_word<Place>> raw) {
  return snapshot<Place>{raw.bits};
}

/// A snapshot of `reg` as a reset leaves it. That must be known for each writable field, and for a
/// family it must be the same in all members.
template <class Place>
[[nodiscard]] constexpr snapshot<Place> reset_value(const Part<Place>& /*reg*/) {
  using detail::mistake, detail::mistake_if;
  constexpr register_bits varies = detail::node_at<Place>.reset_varies;
  constexpr register_bits unknown = detail::masks_at<Place>.reset_unknown;
  constexpr mistake found = detail::either(mistake_if(varies != 0, mistake::depends_on_member),
                                           mistake_if(unknown != 0, mistake::unknown_reset));
  static_cast<void>(detail::verdict<found, Place, (varies != 0 ? varies : unknown)>::accepted);
  constexpr auto raw = static_cast<typename Place::word>(detail::masks_at<Place>.reset);
  return snapshot<Place>{raw};
}

}

#undef TILEHAL_KEEP_VISIBLE
#undef TILEHAL_WITH_FIELDS
