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

/// Gives the bits of `mask` the values in `bits`, in the way of `Kind`, which explains the rest.
template <store_kind Kind, std::uint64_t Offset, register_shape Shape, class Location, class Word>
TILEHAL_INLINE constexpr void change(Location at, Word keep, Word fill, Word mask, Word bits) {
  if constexpr (Kind == store_kind::plain)
    store<Offset, Shape>(at, static_cast<Word>((fill & ~mask) | bits));
  else if constexpr (Kind == store_kind::keeping)
    store_keeping<Offset, Shape>(at, static_cast<Word>(keep & ~mask),
                                 static_cast<Word>((fill & ~mask) | bits));
  else if constexpr (Kind == store_kind::toggling)
    store<Offset, Shape>(at, static_cast<Word>(((load<Offset, Shape>(at) & keep) | fill) ^ mask));
  else
    store<Offset, Shape>(at, mask);
}

/// The mask and the bits that some assignments give one register.
template <class Word> struct named_bits {
  Word mask;
  Word bits;
  bool is_new; ///< no earlier argument is to this register
};

/// For an array that runs through several registers from `Place` on: gathers what `all` give the
/// register at `distance`, which is that of argument number `index`.
template <class Place, class... A>
TILEHAL_INLINE constexpr named_bits<typename Place::word> gathered(std::uint32_t distance,
                                                                   unsigned index, A... all) {
  using word = typename Place::word;
  unsigned other = 0;
  return {static_cast<word>(((assigns_to<A, Place> && all.register_distance == distance
                                  ? static_cast<word>(all.mask)
                                  : word{}) |
                             ...)),
          static_cast<word>(((assigns_to<A, Place> && all.register_distance == distance
                                  ? static_cast<word>(all.bits)
                                  : word{}) |
                             ...)),
          !((other++ < index && all.register_distance == distance) || ...)};
}

/// Returns an argument as an assignment that is ready. For a call that picks bits, its mask has
/// those bits. For `field = address_of(buffer)`, the bus is asked where the device sees the buffer.
template <intent Intent, class Bus, class Location, class A>
TILEHAL_INLINE constexpr auto resolved([[maybe_unused]] Location at, [[maybe_unused]] A one) {
  if constexpr (field_assignment<A> && picks_bits(Intent)) {
    return distant_assignment<typename A::field, value_use::picks_some>{
        one.bits, one.bits, ready(one).register_distance};
  } else if constexpr (field_assignment<A>) {
    return ready(one);
  } else if constexpr (picks_bits(Intent)) {
    if constexpr (A::Traits::is_array)
      return ready(one.template holding<value_use::picks_all>(A::Traits::rule::low_mask));
    else
      return assignment<typename A::Traits, value_use::picks_all>{A::Traits::mask};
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

/// Whether all arguments are assignments that need no `resolved`, for a call that `Picks` bits or
/// not.
template <bool Picks, class... A>
concept are_ready_for = ((A::is_ready && Picks == (A::use >= value_use::picks_some)) && ...);

/// Whether an index has yet to pick the register of the assignment `A`.
template <class A> inline constexpr bool is_distant = false;
template <class Field, value_use Use>
inline constexpr bool is_distant<distant_assignment<Field, Use>> = Field::runs_on;

template <class Option> struct guard_of {
  using type = no_option;
};
template <class Guard> struct guard_of<guard_option<Guard>> {
  using type = Guard;
};

/// Makes a call through a handle on `Bus` and `Scope`, which lies at `at`. Each branch but the last
/// brings the arguments into the form that the last needs, and calls this function again. The last
/// changes one register. `Done` counts the leading arguments whose register is changed already.
template <intent Intent, class Bus, class Scope, class Option = no_option, unsigned Done = 0,
          class Location, class First, class... Rest>
TILEHAL_INLINE constexpr typename Location::outcome::template result<void>
perform(Location at, [[maybe_unused]] First first, Rest... rest) {
  if constexpr (Done != 0) {
    perform<Intent, Bus, Scope, no_option, Done - 1>(at, rest...);
  } else if constexpr (is_option<First>) {
    return perform<Intent, Bus, Scope, First>(at, rest...);
  } else if constexpr (!__is_same(typename Location::outcome, infallible)) {
    typename Location::outcome errors{};
    perform<Intent, Bus, Scope, Option>(at.reporting_to(errors), first, rest...);
    return errors.done();
  } else if constexpr (!picks_bits(Intent) && moves_first<First, Rest...>) {
    using field = typename First::field;
    perform<Intent, Bus, Scope, Option>(
        at.moved_by(register_distance_of<field>(first.position)),
        element_assignment<field, First::use>{first.bits, element_mask<field>(first.position)});
  } else if constexpr (!are_ready_for<picks_bits(Intent), First, Rest...>) {
    perform<Intent, Bus, Scope, Option>(at, resolved<Intent, Bus>(at, first),
                                        resolved<Intent, Bus>(at, rest)...);
  } else {
    using place = typename First::field::place;
    using word = typename place::word;
    constexpr const auto& step = step_for<Intent, Scope, Option, place, First, Rest...>;
    if constexpr (step.plan.problem != mistake::none) {
      static_cast<void>(step_refusal<step, First, Rest...>::accepted);
    } else {
      if constexpr (step.may_overlap)
        require_distinct(first, rest...);
      [[maybe_unused]] typename guard_of<if_t<step.is_one_store, no_option, Option>>::type guard{};
      constexpr auto keep = static_cast<word>(step.plan.keep),
                     fill = static_cast<word>(step.plan.fill);
      constexpr auto ones = static_cast<word>(step.plan.ones);
      if constexpr (is_distant<First> && step.count > 1) {
        unsigned index = 0;
        const auto change_once = [&](std::uint32_t distance) TILEHAL_LAMBDA {
          if (const auto own = gathered<place>(distance, index++, first, rest...);
              own.is_new && index <= step.count)
            change<step.plan.kind, step.offset, step.shape>(
                at.moved_by(distance), keep, fill, own.mask,
                static_cast<word>(picks_bits(Intent) ? own.mask & ones : own.bits));
        };
        (change_once(first.register_distance), ..., change_once(rest.register_distance));
      } else {
        const auto mask = static_cast<word>(
            (first.mask | ... | (assigns_to<Rest, place> ? static_cast<word>(rest.mask) : word{})));
        const auto bits = static_cast<word>(
            (first.bits | ... | (assigns_to<Rest, place> ? static_cast<word>(rest.bits) : word{})));
        const auto values = static_cast<word>(picks_bits(Intent) ? mask & ones : bits);
        if constexpr (is_distant<First>)
          change<step.plan.kind, step.offset, step.shape>(at.moved_by(first.register_distance),
                                                          keep, fill, mask, values);
        else
          change<step.plan.kind, step.offset, step.shape>(at.reporting_to(infallible{}), keep, fill,
                                                          mask, values);
      }
      if constexpr (step.count <= sizeof...(Rest))
        perform<Intent, Bus, Scope, no_option, step.count - 1>(at, rest...);
    }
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
