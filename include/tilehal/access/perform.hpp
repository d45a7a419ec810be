#pragma once

#include <tilehal/access/call_plan.hpp>
#include <tilehal/access/field.hpp>
#include <tilehal/access/options.hpp>
#include <tilehal/access/register_io.hpp>

#include <cstdint>
#include <type_traits>

// Carries a call's plan out: first every run-time check, then the bus accesses in order.
namespace tilehal::inline TILEHAL_ABI::detail {

template <class A> using place_assigned = typename A::field::place;

template <class A, class B>
TILEHAL_INLINE constexpr bool overlap([[maybe_unused]] A a, [[maybe_unused]] B b) {
  if constexpr (std::is_same_v<place_assigned<A>, place_assigned<B>> &&
                (A::field::is_array || B::field::is_array))
    return a.register_distance == b.register_distance &&
           (a.mask & b.mask) != typename A::field::word{};
  else
    return false;
}

/// Fails if two assignments name one element. Indices are values, so the compiler cannot tell.
template <class First, class... Rest>
TILEHAL_INLINE constexpr void require_distinct([[maybe_unused]] First first,
                                               [[maybe_unused]] Rest... rest) {
  if constexpr (sizeof...(Rest) != 0) {
    require(!(overlap(first, rest) || ...),
            subject<place_name<typename First::field::named_place>>::name,
            "a field is named twice");
    require_distinct(rest...);
  }
}

/// Whether an assignment is one of those that step `Step` of `Call` stores.
template <class Call, unsigned Step, class A>
inline constexpr bool in_step = place_assigned<A>::index == Call::plan.steps[Step].node &&
                                place_assigned<A>::offset == Call::plan.steps[Step].offset;

/// A step's constants in their own types. Local constants would be copied to the stack at -Og.
template <class Call, unsigned Step> struct step_constants {
  static constexpr register_shape shape = Call::plan.steps[Step].shape;
  static constexpr change_kind kind = Call::plan.steps[Step].kind;
  using word = whole_of<shape>;
  static constexpr auto keep = static_cast<word>(Call::plan.steps[Step].keep);
  static constexpr auto fill = static_cast<word>(Call::plan.steps[Step].fill);
};

/// Changes one register. If a run-time index picks the register, `distance` is how far it lies
/// above the step's register, and the caller has already moved `at` by that much.
template <class Call, unsigned Step, class Location, class... A>
TILEHAL_INLINE constexpr void change_register(Location at, std::uint32_t distance, A... all) {
  using step = step_constants<Call, Step>;
  using word = typename step::word;
  const auto mask = static_cast<word>(
      ((in_step<Call, Step, A> && all.register_distance == distance ? static_cast<word>(all.mask)
                                                                    : word{}) |
       ...));
  const auto bits =
      static_cast<word>(((in_step<Call, Step, A> && all.register_distance == distance &&
                                  Call::purpose != intent::clear_bits
                              ? static_cast<word>(all.bits)
                              : word{}) |
                         ...));
  if constexpr (step::kind == change_kind::alias)
    store<step::shape>(at, mask);
  else if constexpr (step::kind == change_kind::plain)
    store<step::shape>(at, static_cast<word>((step::fill & ~mask) | bits));
  else if constexpr (step::kind == change_kind::keeping)
    store_keeping<step::shape>(at, static_cast<word>(step::keep & ~mask),
                               static_cast<word>((step::fill & ~mask) | bits));
  else
    store<step::shape>(
        at, static_cast<word>(((load<step::shape>(at) & step::keep) | step::fill) ^ mask));
}

/// For an array that runs through several registers: changes the register of `one`, which is
/// argument number `index`, unless an earlier argument already did.
template <class Call, unsigned Step, class Location, class One, class... A>
TILEHAL_INLINE constexpr void change_register_once(Location at, unsigned index, One one, A... all) {
  if constexpr (in_step<Call, Step, One>) {
    const std::uint32_t distance = one.register_distance;
    unsigned other = 0;
    if (!((other++ < index && in_step<Call, Step, A> && all.register_distance == distance) || ...))
      change_register<Call, Step>(at.moved_by(distance), distance, all...);
  }
}

/// Changes the registers of step `Step` and of all later steps.
template <class Call, unsigned Step = 0, class Location, class... A>
TILEHAL_INLINE constexpr void change_registers(Location at, A... all) {
  if constexpr (Call::plan.steps[Step].runs_on) {
    unsigned index = 0;
    (change_register_once<Call, Step>(at, index++, all, all...), ...);
  } else {
    change_register<Call, Step>(at, 0, all...);
  }
  if constexpr (Step + 1 < Call::plan.registers)
    change_registers<Call, Step + 1>(at, all...);
}

/// Returns `expanded(one)`, or turns `field = address_of(buffer)` into an ordinary assignment of
/// the address that the device sees. On `direct` that is the pointer; any other bus is asked for
/// it.
template <class Bus, class Location, class A>
TILEHAL_INLINE constexpr auto resolved([[maybe_unused]] Location at, A one) {
  using field = typename A::field;
  if constexpr (!is_buffer_assignment<A>) {
    return expanded(one);
  } else if constexpr (identity_mapped<Bus>) {
    return one.with(reinterpret_cast<std::uintptr_t>(one.buffer.pointer));
  } else if constexpr (refusal<mistake_if(!addressing_bus<typename Location::backend>,
                                          mistake::no_bus_address),
                               field>::accepted) {
    return one.with(std::uint64_t{at.bus->bus_address(one.buffer.pointer, one.buffer.bytes)});
  } else {
    return one.with(0u);
  }
}

/// Whether a call names just one element of an array that runs through several registers, and
/// should move to that register first. That spares GCC the stack at -Og, but makes Clang's code
/// longer.
template <class... A> inline constexpr bool moves_first = false;
#if !defined(__clang__)
template <class Traits> inline constexpr bool moves_first<assignment<Traits>> = Traits::runs_on;
#endif

/// Makes a call whose plan has no mistake.
template <class Call, class Bus, class Option, class Location, class... A>
TILEHAL_INLINE constexpr void perform(Location at, A... all) {
  if constexpr (moves_first<A...>) {
    perform<Call, Bus, Option>(
        at.moved_by(register_distance_of<typename A::field>(all.position)...),
        located_assignment<typename A::field>{all.bits,
                                              element_mask<typename A::field>(all.position)}...);
  } else if constexpr (((is_buffer_assignment<A> || (is_assignment<A> && A::field::runs_on)) ||
                        ...)) {
    perform<Call, Bus, Option>(at, resolved<Bus>(at, all)...);
  } else {
    if constexpr (Call::plan.may_overlap)
      require_distinct(all...);
    if constexpr (requires { typename Option::guard; } && !Call::plan.one_store) {
      [[maybe_unused]] typename Option::guard guard{};
      change_registers<Call>(at, all...);
    } else {
      change_registers<Call>(at, all...);
    }
  }
}

/// Stops the compiler if `Call` has a mistake, or does not do what `Option` demands.
template <class Call, class Option>
using option_check =
    refusal<first_mistake(Call::kind, mistake_if(std::is_same_v<Option, one_store_option> &&
                                                     !Call::plan.one_store,
                                                 mistake::not_one_store)),
            Call>;

/// What `set_bits(field = value)` changes: the bits of the field that are 1 in the value.
template <class Traits> struct picked_bits : expanded_assignment<Traits> {
  static constexpr bool picks_bits = true;
};

/// An argument of `set_bits`, `clear_bits` or `toggle_bits`, as an assignment of ones.
template <class T> TILEHAL_INLINE constexpr auto as_ones([[maybe_unused]] T given) {
  if constexpr (field_assignment<T>) {
    return picked_bits<typename T::field>{
        {given.bits, given.bits, expanded(given).register_distance}};
  } else {
    using field = typename selection<T>::field;
    if constexpr (field::is_array)
      return expanded(given.holding(field::low_mask));
    else
      return assignment<field>{assignment<field>::mask};
  }
}

}
