#pragma once

#include <tilehal/access/buffer_address.hpp>
#include <tilehal/access/field_value.hpp>

#include <cstddef>
#include <cstdint>

// What `field = value` gives. It does nothing until it is handed to `write`, `modify`, `poll`,
// `pack` or a snapshot's `set`. An assignment is *ready* if it has `bits`, which are checked and in
// place, their `mask`, and the `register_distance` from its field's register to its own.
namespace tilehal::inline TILEHAL_ABI::detail {

/// What an assignment's value stands for.
enum class value_use : std::uint8_t {
  number,
  state,      ///< an enumerator that a read gives, which some fields can only be compared with
  picks_some, ///< the bits of the field that `set_bits` or its kin change
  picks_all,  ///< there is no value: `set_bits` or its kin change the whole field
};

/// The alignment at which GCC for a 32-bit target keeps a pair of words in registers, even at -Og.
template <class Word>
inline constexpr std::size_t pair_alignment =
    sizeof(void*) == 4 && sizeof(Word) <= 4 ? 2 * sizeof(Word) : alignof(Word);

/// An assignment to a field whose bits the compiler knows.
template <class Field, value_use Use = value_use::number> struct [[nodiscard]] assignment {
  using field = Field;
  static constexpr value_use use = Use;
  static constexpr bool is_ready = true;
  typename Field::word bits;
  static constexpr typename Field::word mask = Field::mask;
  static constexpr std::uint32_t register_distance = 0;
};

/// An assignment to an element of a field array. Its mask depends on the index, so it is stored.
template <class Field, value_use Use = value_use::number> struct [[nodiscard]] element_assignment {
  using field = Field;
  static constexpr value_use use = Use;
  static constexpr bool is_ready = true;
  alignas(pair_alignment<typename Field::word>) typename Field::word bits;
  typename Field::word mask;
  static constexpr std::uint32_t register_distance = 0;
};

/// An assignment whose index has also picked one of several registers.
template <class Field, value_use Use = value_use::number> struct distant_assignment {
  using field = Field;
  static constexpr value_use use = Use;
  static constexpr bool is_ready = true;
  typename Field::word bits;
  typename Field::word mask;
  std::uint32_t register_distance;
};

/// An assignment to an element of a field array that spans several registers. It holds only two
/// words, which GCC keeps off the stack at -Og; `ready` works out the mask and the register.
template <class Field, value_use Use = value_use::number> struct [[nodiscard]] run_assignment {
  using field = Field;
  static constexpr value_use use = Use;
  static constexpr bool is_ready = false;
  alignas(pair_alignment<typename Field::word>) typename Field::word bits;
  std::uint32_t position;
};

/// What `field = address_of(buffer)` gives. Only a handle takes it, since the bus knows the
/// address.
template <class Field, bool InPlace> struct [[nodiscard]] buffer_assignment {
  using field = Field;
  static constexpr value_use use = value_use::number;
  static constexpr bool is_ready = false, in_place = InPlace;
  buffer_address buffer;
};

/// Returns `field = address`. Fails if the field cannot hold the address.
template <class Field, bool InPlace, integer T>
TILEHAL_INLINE constexpr assignment<Field> holding_address(T address) {
  if constexpr (InPlace) {
    require(address % (std::uint64_t{1} << Field::lsb) == 0, spelling<Field>.text,
            "the address is not aligned to the field's lowest bit");
    address >>= Field::lsb;
  }
  return {static_cast<typename Field::word>(
      encode<typename Field::rule, Field>(checked_value<T>{address}) << Field::lsb)};
}

/// Returns a form of `one` that is ready.
template <class A> TILEHAL_INLINE constexpr auto ready(A one) {
  using field = typename A::field;
  if constexpr (A::is_ready)
    return one;
  else
    return distant_assignment<field, A::use>{one.bits, element_mask<field>(one.position),
                                             register_distance_of<field>(one.position)};
}

template <class A, class B>
TILEHAL_INLINE constexpr bool overlap([[maybe_unused]] A a, [[maybe_unused]] B b) {
  using word = typename A::field::word;
  if constexpr (__is_same(typename A::field::place, typename B::field::place))
    if constexpr ((A::field::mask & B::field::mask) != word{})
      return a.register_distance == b.register_distance && (a.mask & b.mask) != word{};
  return false;
}

/// Fails if two assignments name one element. Indices are values, so the compiler cannot tell.
template <class First, class... Rest>
TILEHAL_INLINE constexpr void require_distinct([[maybe_unused]] First first,
                                               [[maybe_unused]] Rest... rest) {
  if constexpr (sizeof...(Rest) != 0 && (First::field::is_array || ... || Rest::field::is_array)) {
    require(!(overlap(first, rest) || ...), spelling<typename First::field::named_place>.text,
            "a field is named twice");
    require_distinct(rest...);
  }
}

}

namespace tilehal::inline TILEHAL_ABI {

/// What `field = value` gives.
template <class T>
concept field_assignment = requires(T one) { T::is_ready, one.bits; };

}
