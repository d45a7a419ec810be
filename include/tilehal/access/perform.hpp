#pragma once

#include <tilehal/access/call_plan.hpp>
#include <tilehal/access/field.hpp>
#include <tilehal/access/options.hpp>
#include <tilehal/access/register_io.hpp>

#include <cstdint>

// The path that every store of fields takes: first each run-time check, then the guard, and then
// the accesses to each register in order.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Whether the assignment `A` is to the register at `Place`.
template <class A, class Place>
concept assigns_to = A::field::place::row == Place::row && A::field::place::offset == Place::offset;

/// Changes the register at `Place` as `Step` plans, by those of `all` that are to it. If an index
/// picks the register, `distance` is how far it lies above `Place`, and `at` has moved that far.
template <intent Intent, const auto& Step, class Place, class Location, class... A>
TILEHAL_INLINE constexpr void change_register(Location at, std::uint32_t distance, A... all) {
  using word = typename Place::word;
  constexpr auto keep = static_cast<word>(Step.plan.keep), fill = static_cast<word>(Step.plan.fill);
  constexpr auto ones = static_cast<word>(Step.plan.ones);
  const auto mask = static_cast<word>(
      ((assigns_to<A, Place> && all.register_distance == distance ? static_cast<word>(all.mask)
                                                                  : word{}) |
       ...));
  const auto bits = static_cast<word>(
      picks_bits(Intent) ? mask & ones
                         : ((assigns_to<A, Place> && all.register_distance == distance
                                 ? static_cast<word>(all.bits)
                                 : word{}) |
                            ...));
  if constexpr (Step.plan.kind == store_kind::plain)
    store<Place::offset, Place::facts.shape>(at, static_cast<word>((fill & ~mask) | bits));
  else if constexpr (Step.plan.kind == store_kind::keeping)
    store_keeping<Place::offset, Place::facts.shape>(at, static_cast<word>(keep & ~mask),
                                                     static_cast<word>((fill & ~mask) | bits));
  else if constexpr (Step.plan.kind == store_kind::toggling)
    store<Place::offset, Place::facts.shape>(
        at,
        static_cast<word>(((load<Place::offset, Place::facts.shape>(at) & keep) | fill) ^ mask));
  else
    store<Place::offset + Step.plan.route.distance,
          Place::facts.shape.with_mode(Step.plan.route.mode)>(at, mask);
}

/// For an array that runs through several registers: changes the register of `one`, which is
/// argument number `index`, unless an earlier argument already did.
template <intent Intent, const auto& Step, class Place, class Location, class One, class... A>
TILEHAL_INLINE constexpr void change_register_once(Location at, unsigned index, One one, A... all) {
  if constexpr (assigns_to<One, Place>) {
    const std::uint32_t distance = one.register_distance;
    unsigned other = 0;
    if (!((other++ < index && assigns_to<A, Place> && all.register_distance == distance) || ...))
      change_register<Intent, Step, Place>(at.moved_by(distance), distance, all...);
  }
}

/// Changes the registers of all arguments but the first `Done`, whose registers are changed
/// already.
template <intent Intent, class Scope, class Option, unsigned Done, class Location, class First,
          class... Rest>
TILEHAL_INLINE constexpr void change_registers(Location at, [[maybe_unused]] First first,
                                               Rest... rest) {
  if constexpr (Done != 0) {
    change_registers<Intent, Scope, no_option, Done - 1>(at, rest...);
  } else {
    using place = typename First::field::place;
    constexpr const auto& step = step_for<Intent, Scope, place, First, Rest...>;
    constexpr bool is_last = step.count > sizeof...(Rest);
    constexpr bool is_one_store =
        is_last && place::facts.shape.words == 1 && !place::facts.shape.shadowed &&
        (step.plan.kind == store_kind::plain || step.plan.kind == store_kind::alias) &&
        (!step.runs_on || step.count == 1);
    if constexpr (step.plan.problem != mistake::none) {
      static_cast<void>(step_refusal<step, First, Rest...>::accepted);
    } else if constexpr (!is_one_store && __is_same(Option, one_store_option)) {
      static_cast<void>(
          verdict<mistake::not_one_store, typename First::field::named_place>::accepted);
    } else if constexpr (!is_one_store && !__is_same(Option, no_option)) {
      [[maybe_unused]] typename Option::guard guard{};
      change_registers<Intent, Scope, no_option, 0>(at, first, rest...);
    } else {
      if constexpr (step.runs_on && step.count > 1) {
        unsigned index = 0;
        change_register_once<Intent, step, place>(at, index++, first, first, rest...);
        (change_register_once<Intent, step, place>(at, index++, rest, first, rest...), ...);
      } else {
        change_register<Intent, step, place>(at.moved_by(first.register_distance),
                                             first.register_distance, first, rest...);
      }
      if constexpr (!is_last)
        change_registers<Intent, Scope, no_option, step.count - 1>(at, rest...);
    }
  }
}

/// Returns an argument as an assignment that is ready. For a call that picks bits, its mask has
/// those bits. For `field = address_of(buffer)`, the bus is asked where the device sees the buffer.
template <intent Intent, class Bus, class Location, class A>
TILEHAL_INLINE constexpr auto resolved([[maybe_unused]] Location at, [[maybe_unused]] A one) {
  if constexpr (field_assignment<A> && picks_bits(Intent)) {
    return distant_assignment<typename A::field, value_use::picks>{one.bits, one.bits,
                                                                   ready(one).register_distance};
  } else if constexpr (field_assignment<A>) {
    return ready(one);
  } else if constexpr (picks_bits(Intent)) {
    if constexpr (A::Traits::is_array)
      return ready(one.template holding<value_use::number>(A::Traits::rule::low_mask));
    else
      return assignment<typename A::Traits>{A::Traits::mask};
  } else if constexpr (identity_mapped<Bus>) {
    return holding_address<typename A::field, A::in_place>(
        reinterpret_cast<std::uintptr_t>(one.buffer.pointer));
  } else if constexpr (verdict<mistake_if(!addressing_bus<typename Location::backend>,
                                          mistake::no_bus_address),
                               typename A::field>::accepted) {
    return holding_address<typename A::field, A::in_place>(
        std::uint64_t{at.bus->bus_address(one.buffer.pointer, one.buffer.bytes)});
  } else {
    return assignment<typename A::field>{};
  }
}

/// Whether a call names just one element of an array that runs through several registers, and
/// should move to that register first. That spares GCC the stack at -Og, but makes Clang's code
/// longer.
template <class... A> inline constexpr bool moves_first = false;
#if !defined(__clang__)
template <class Field, value_use Use>
inline constexpr bool moves_first<run_assignment<Field, Use>> = true;
#endif

template <class... A>
concept are_ready = (A::is_ready && ...);

/// Makes a call through a handle on `Bus` and `Scope`, which lies at `where`.
template <intent Intent, class Bus, class Scope, class Option = no_option, class Location,
          class First, class... Rest>
TILEHAL_INLINE constexpr typename Location::outcome::template result<void>
perform(Location where, First first, Rest... rest) {
  if constexpr (is_option<First>) {
    return perform<Intent, Bus, Scope, First>(where, rest...);
  } else if constexpr (!picks_bits(Intent) && moves_first<First, Rest...>) {
    using field = typename First::field;
    return perform<Intent, Bus, Scope, Option>(
        where.moved_by(register_distance_of<field>(first.position)),
        element_assignment<field, First::use>{first.bits, element_mask<field>(first.position)});
  } else if constexpr (!picks_bits(Intent) && !are_ready<First, Rest...>) {
    return perform<Intent, Bus, Scope, Option>(where, resolved<Intent, Bus>(where, first),
                                               resolved<Intent, Bus>(where, rest)...);
  } else {
    typename Location::outcome outcome{};
    const auto at = where.reporting_to(outcome);
    if constexpr (picks_bits(Intent)) {
      change_registers<Intent, Scope, Option, 0>(at, resolved<Intent, Bus>(at, first),
                                                 resolved<Intent, Bus>(at, rest)...);
    } else {
      if constexpr (sizeof...(Rest) != 0 &&
                    (First::field::is_array || ... || Rest::field::is_array))
        require_distinct(first, rest...);
      change_registers<Intent, Scope, Option, 0>(at, first, rest...);
    }
    return outcome.done();
  }
}

/// What `write` and `modify` take: `field = value`, and an option before those.
template <class T>
concept write_argument = requires { T::is_ready; } || is_option<T>;

/// What `set_bits` and its kin take: a field, `array[index]`, or `field = bits` for some of a
/// field's bits, and an option before those.
template <class T>
concept bits_argument = (field_selector<T> && !is_actual<T>) || field_assignment<T> || is_option<T>;

}
