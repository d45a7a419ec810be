#pragma once

#include <tilehal/access/field.hpp>
#include <tilehal/access/mistake.hpp>
#include <tilehal/access/write_plan.hpp>

#include <boost/hana/group.hpp>
#include <boost/hana/tuple.hpp>
#include <boost/hana/type.hpp>

#include <cstdint>
#include <type_traits>

// Sorts a call's assignments by register, and decides at compile time what each register gets.
// Hana works on types alone here: values that pass through its tuples cost flash in debug builds.
namespace tilehal::inline TILEHAL_ABI::detail {

template <class A> using place_assigned = typename A::field::place;

template <class... Places> struct place_list {};

template <class Group> struct first_place;
template <class First, class... Rest> struct first_place<boost::hana::tuple<First, Rest...>> {
  using type = typename First::type;
};
template <class Groups> struct first_places;
template <class... Groups> struct first_places<boost::hana::tuple<Groups...>> {
  using type = place_list<typename first_place<Groups>::type...>;
};

/// One entry for each run of equal places.
template <class First, class... Rest> struct runs_of {
  using type = typename first_places<decltype(boost::hana::group(
      boost::hana::tuple_t<First, Rest...>))>::type;
};
template <class First, class... Rest>
  requires(std::is_same_v<First, Rest> && ...)
struct runs_of<First, Rest...> {
  using type = place_list<First>;
};

/// The registers that assignments name, in the order written.
template <class... A> using registers_assigned = typename runs_of<place_assigned<A>...>::type;

/// What a call does with its assignments.
enum class intent : std::uint8_t {
  write,
  modify,
  set,   ///< changes a snapshot
  value, ///< only builds a value, so read-only fields may be named
};

/// The bits that a call names in one register, whatever its indices are.
struct naming {
  register_bits bits{};
  bool twice = false;

  constexpr void add(bool applies, const field_spec& field, std::uint32_t position) {
    if (!applies)
      return;
    const register_bits mask = mask_of(field, position);
    twice = twice || (bits & mask) != register_bits{};
    bits |= mask;
  }
};

/// The part of a call's assignments `A` that goes to the register at `Place`.
template <intent Intent, class Place, class... A> struct update {
  using place = Place;
  using word = value_word<Place>;
  template <class One> static constexpr bool has = std::is_same_v<place_assigned<One>, Place>;
  static constexpr unsigned indexed = (0u + ... + (has<A> && A::field::is_array));

  static constexpr naming named = [] {
    naming result;
    (result.add(has<A> && !A::field::is_array, A::field::spec, A::field::position), ...);
    return result;
  }();

  static constexpr write_plan plan =
      Intent == intent::modify ? plan_modify(Place::tables::layout, Place::node, named.bits)
                               : plan_write(Place::tables::layout, Place::node, named.bits);
  static constexpr bool reads = plan.reads;
  static constexpr word keep = static_cast<word>(plan.keep);
  static constexpr word fill = static_cast<word>(plan.fill);
  static constexpr word fixed_mask = static_cast<word>(named.bits);

  template <class One> TILEHAL_INLINE static constexpr word bits_from([[maybe_unused]] One one) {
    if constexpr (has<One>)
      return one.bits;
    else
      return {};
  }
  template <class One> TILEHAL_INLINE static constexpr word mask_from([[maybe_unused]] One one) {
    if constexpr (has<One> && One::field::is_array)
      return one.mask;
    else
      return {};
  }

  /// The named fields' values.
  TILEHAL_INLINE static constexpr word bits(A... all) {
    return static_cast<word>((bits_from(all) | ...));
  }
  /// The named fields' bits.
  TILEHAL_INLINE static constexpr word mask(A... all) {
    return static_cast<word>((fixed_mask | ... | mask_from(all)));
  }
  /// The named fields' values, with what the plan gives every other bit that it does not keep.
  TILEHAL_INLINE static constexpr word filled(A... all) {
    return static_cast<word>((fill & ~mask(all...)) | bits(all...));
  }

  /// Indices are values, so an element that is named twice shows only at run time.
  TILEHAL_INLINE static constexpr void require_distinct([[maybe_unused]] A... all) {
    if constexpr (indexed > 1 || (indexed == 1 && fixed_mask != word{})) {
      word seen = fixed_mask, twice{};
      ((twice = static_cast<word>(twice | (seen & mask_from(all))),
        seen = static_cast<word>(seen | mask_from(all))),
       ...);
      require(twice == word{}, subject<place_name<Place>>::name, "a field is named twice");
    }
  }
};

template <class Place, class... Places>
inline constexpr unsigned runs_with = (0u + ... + std::is_same_v<Place, Places>);

template <intent Intent, class... A, class... Places>
constexpr mistake mistake_in_runs(place_list<Places...>) {
  return first_mistake(
      mistake_if(((runs_with<Places, Places...> > 1) || ...), mistake::apart),
      mistake_if((update<Intent, Places, A...>::named.twice || ...), mistake::twice),
      mistake_if(sizeof...(Places) > 1 && (Intent == intent::set || Intent == intent::value),
                 mistake::several_registers),
      (Intent == intent::value ? mistake::none : as_mistake(problem_of_naming(A::field::spec)))...,
      mistake_if(Intent != intent::value && (A::field::only_compared || ...),
                 mistake::only_read_enumerator),
      as_mistake(update<Intent, Places, A...>::plan.problem)...);
}

/// What is wrong with a list of assignments, wherever they are used.
template <intent Intent, class... A>
inline constexpr mistake mistake_in = mistake_in_runs<Intent, A...>(registers_assigned<A...>{});

}
