#pragma once

#include <tilehal/access/write_plan.hpp>

#include <concepts>
#include <cstdint>
#include <type_traits>

// A call works out its first mistake as a value, and one `static_assert` reports it. The compiler's
// message is then short, and has no second error behind it.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Why a call does not compile.
enum class mistake : std::uint8_t {
  none,
  read_only, // this and the next five match `write_problem`
  locked,
  only_as_read,
  read_has_effect,
  kept_bit_unreadable,
  no_harmless_value,
  other_scope,
  apart,
  twice,
  several_registers,
  write_only,
  needs_snapshot,
  only_read_enumerator,
  unsafe_write_back,
};

constexpr mistake as_mistake(write_problem problem) { return static_cast<mistake>(problem); }

constexpr mistake mistake_if(bool condition, mistake kind) {
  return condition ? kind : mistake::none;
}

/// The first that is one.
template <std::same_as<mistake>... M> constexpr mistake first_mistake(M... all) {
  mistake found = mistake::none;
  ((found = found == mistake::none ? all : found), ...);
  return found;
}

template <class Scope, class... Places>
inline constexpr mistake scope_mistake =
    mistake_if(!(std::is_same_v<typename Places::scope, Scope> && ...), mistake::other_scope);

/// The bits of the whole register at `Place`.
template <class Place>
inline constexpr bit_classes classes_of = classify_bits(Place::tables::layout, Place::node);

/// What is wrong with reading `Field` alone from the bus.
template <class Field>
inline constexpr mistake read_mistake = first_mistake(
    mistake_if(!Field::spec.access.readable, mistake::write_only),
    mistake_if(
        classes_of<typename Field::place>.has_read_effect&& classes_of<typename Field::place>.named_fields >
            1,
        mistake::needs_snapshot));

/// Stops the compiler with one short message. `accepted` is true if there is no mistake.
template <mistake M> struct verdict {
  static_assert(M != mistake::read_only, "tilehal: a read-only field cannot be written");
  static_assert(M != mistake::locked, "tilehal: this field's description is defective, so it is "
                                      "locked against writes; correct it with an overlay");
  static_assert(M != mistake::only_as_read,
                "tilehal: this field may only be written as it was read");
  static_assert(M != mistake::read_has_effect,
                "tilehal: modify would read a register whose read has a side effect; use write");
  static_assert(M != mistake::kept_bit_unreadable,
                "tilehal: a bit that is not named cannot be read, so it cannot be kept; name it, "
                "or use write");
  static_assert(M != mistake::no_harmless_value,
                "tilehal: any write changes a field that is not named; name it, or use write");
  static_assert(M != mistake::other_scope, "tilehal: this belongs to another module, or to an "
                                           "array whose element needs at(array, index)");
  static_assert(M != mistake::apart,
                "tilehal: one register's assignments must be next to each other");
  static_assert(M != mistake::twice, "tilehal: a field is named twice");
  static_assert(M != mistake::several_registers, "tilehal: these fields must be of one register");
  static_assert(M != mistake::write_only, "tilehal: a write-only field or register cannot be read");
  static_assert(M != mistake::needs_snapshot,
                "tilehal: reading this register has a side effect; read it whole, once, and take "
                "its fields from the snapshot");
  static_assert(M != mistake::only_read_enumerator,
                "tilehal: this enumerator names a value that is only read");
  static_assert(M != mistake::unsafe_write_back,
                "tilehal: this register has a field that cannot be read, or that any write "
                "changes, so no snapshot can be written back; use write or modify");
  static constexpr bool accepted = M == mistake::none;
};

}
