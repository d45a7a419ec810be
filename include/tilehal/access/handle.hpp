#pragma once

#include <tilehal/access/address.hpp>
#include <tilehal/access/location.hpp>
#include <tilehal/access/perform.hpp>
#include <tilehal/access/snapshot.hpp>
#include <tilehal/access/window.hpp>
#include <tilehal/core/wait.hpp>

#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

template <class Place, std::uint32_t Dimension>
using dimension_index = std::type_identity_t<array_index<dimension_of<Place, Dimension>>>;

template <class Place>
concept is_register = Place::facts.shape.words != 0 && Place::facts.window == 0;

/// Stands for all the flags that a write clears in the register at `Place`, as one field.
template <class Place> struct all_flags {
  using Traits = all_flags;
  using place = Place;
  using named_place = Place;
  using word = typename Place::word;
  static constexpr bool is_array = false, runs_on = false;
  static constexpr field_facts facts{};
  static constexpr const part_title& title = Place::title;
  static constexpr word mask = static_cast<word>(masks_at<Place>.clearable);
};

/// Stops the compiler if a snapshot cannot be written back, or has no flags and `NeedsFlags` is
/// set.
template <class Scope, class Place, bool NeedsFlags> struct write_back_check {
  static constexpr auto plan = plan_write_back(masks_at<Place>);
  static constexpr bool lacks_flags =
      NeedsFlags && (masks_at<Place>.clearable | masks_at<Place>.suspects) == 0;
  using result = if_t<lacks_flags || !reaches<Scope, typename Place::scope>,
                      scope_verdict<Scope, Place, mistake::no_flags>,
                      verdict<plan.problem, Place, plan.in_the_way>>;
};

/// Whether a field of `word` reads as the same value as `wanted` does. Their bits may differ, since
/// one enumerator may stand for several patterns.
template <class A> constexpr bool reads_as(typename A::field::word word, A wanted) {
  using rule = typename A::field::rule;
  using whole = typename rule::word;
  unsigned lsb = A::field::lsb;
  if constexpr (A::field::is_array)
    while (static_cast<whole>(wanted.mask >> lsb & whole{1}) == whole{})
      lsb += A::field::stride;
  return decode<rule>(static_cast<whole>(word >> lsb & rule::low_mask)) ==
         decode<rule>(static_cast<whole>(wanted.bits >> lsb));
}

}

/// Reads and writes the registers of one scope: a module on one tile, or an element of an array. It
/// is small and copyable, and borrows its bus. `open` makes one, and the alias `handle` spells its
/// type. On a bus that can fail, each call gives a `bus_result`, and stops at the first error.
template <class Bus, class Scope, class Location = detail::location_on<Bus>> class basic_handle {
  template <class, class, class> friend class basic_handle;
  using intent = detail::intent;
  using mistake = detail::mistake;
  using address_type = typename Location::address;
  using outcome = typename Location::outcome;
  template <class T> using result = typename outcome::template result<T>;
  template <class Bound> using waited = typename outcome::template result_of_wait<Bound>;
  using done = result<void>;

public:
  TILEHAL_INLINE constexpr explicit basic_handle(Location at) : location_{at} {}

  /// A handle whose address is part of its type converts to one that holds the address at run time.
  /// A handle on a member of a family converts to a handle on the family.
  template <detail::reaches<Scope> From, class FromLocation>
    requires std::is_same_v<typename FromLocation::run_time, Location>
  TILEHAL_INLINE constexpr basic_handle(basic_handle<Bus, From, FromLocation> other)
      : location_{other.location_.moved_by(0)} {}

  /// Stores each named register once, in the order written, and never reads. Bits that are not
  /// named get their reset value, and flags that are not named get the value that leaves them
  /// unchanged. `one_store` or `guarded<Guard>` may come first.
  template <detail::write_argument First, detail::write_argument... Rest>
  TILEHAL_CALL constexpr done write(First first, Rest... rest) const {
    return detail::perform<intent::write, Bus, Scope>(location_, first, rest...);
  }

  /// Stores each named register once, as `REG = A | B` does in C: bits that are not named get 0.
  /// Flags that are not named get the value that leaves them unchanged.
  template <detail::write_argument First, detail::write_argument... Rest>
  TILEHAL_CALL constexpr done write_from_zero(First first, Rest... rest) const {
    return detail::perform<intent::write_from_zero, Bus, Scope>(location_, first, rest...);
  }

  /// Changes the named fields and no other bit. It reads a register only if it must keep a bit. It
  /// is not atomic against interrupts.
  template <detail::write_argument First, detail::write_argument... Rest>
  TILEHAL_CALL constexpr done modify(First first, Rest... rest) const {
    return detail::perform<intent::modify, Bus, Scope>(location_, first, rest...);
  }

  /// Sets every bit of each field, by one store if the register has a set register or a set alias,
  /// and otherwise as `modify` would. `field = bits` picks only some bits of a field.
  template <detail::bits_argument First, detail::bits_argument... Rest>
  TILEHAL_CALL constexpr done set_bits(First first, Rest... rest) const {
    return detail::perform<intent::set_bits, Bus, Scope>(location_, first, rest...);
  }

  /// Clears every bit of each field, by one store if the register has a clear register or a clear
  /// alias, and otherwise as `modify` would. `field = bits` picks only some bits of a field.
  template <detail::bits_argument First, detail::bits_argument... Rest>
  TILEHAL_CALL constexpr done clear_bits(First first, Rest... rest) const {
    return detail::perform<intent::clear_bits, Bus, Scope>(location_, first, rest...);
  }

  /// Inverts every bit of each field, by one store if the register has a toggle register or a
  /// toggle alias, and otherwise by a read and a write. `field = bits` picks only some of its bits.
  template <detail::bits_argument First, detail::bits_argument... Rest>
  TILEHAL_CALL constexpr done toggle_bits(First first, Rest... rest) const {
    return detail::perform<intent::toggle_bits, Bus, Scope>(location_, first, rest...);
  }

  /// Clears these flags and no others, whether a 1 or a 0 clears them. It reads the register only
  /// if that has a setting to keep. `field = bits` picks only some bits of a field.
  template <detail::bits_argument First, detail::bits_argument... Rest>
  TILEHAL_CALL constexpr done acknowledge(First first, Rest... rest) const {
    return detail::perform<intent::acknowledge, Bus, Scope>(location_, first, rest...);
  }

  /// Clears every flag of a register. It reads the register only if that has a setting to keep.
  template <class Place> TILEHAL_CALL constexpr done acknowledge(Register<Place> /*reg*/) const {
    return detail::perform<intent::acknowledge, Bus, Scope>(location_, detail::all_flags<Place>{});
  }

  /// Clears exactly the flags that are set in `seen`. Ordinary bits get the values in `seen`.
  template <class Place> TILEHAL_CALL constexpr done acknowledge(snapshot<Place> seen) const {
    static_cast<void>(detail::write_back_check<Scope, Place, true>::result::accepted);
    return store<Place>(seen.clearing_flags());
  }

  /// Clears exactly the flags that `pending & enables` found to be due.
  template <class Place, class Enables>
  TILEHAL_CALL constexpr done acknowledge(enabled_flags<Place, Enables> due) const {
    return acknowledge(due.seen_);
  }

  /// Writes a snapshot back. Flags stay unchanged, except those named in the snapshot's `set`.
  template <class Place> TILEHAL_CALL constexpr done write(snapshot<Place> value) const {
    static_cast<void>(detail::write_back_check<Scope, Place, false>::result::accepted);
    return store<Place>(value.sparing_flags());
  }

  /// One field, from one read: `bool`, its enum, or the smallest integer that holds it.
  template <field_selector T>
  TILEHAL_CALL constexpr result<typename detail::selection<T>::result> read(T selector) const {
    using field = typename detail::selection<T>::field;
    using place = typename field::place;
    static_cast<void>(detail::scope_verdict<Scope, place, field::facts.on_read, field>::accepted);
    outcome errors{};
    const auto at = location_.reporting_to(errors);
    typename place::word word;
    if constexpr (field::runs_on)
      word = detail::load<place::offset, place::facts.shape>(
          at.moved_by(detail::register_distance_of<field>(detail::position_in(selector))));
    else
      word = detail::load<place::offset, place::facts.shape>(at);
    return errors.with(detail::extract(word, selector));
  }

  /// A whole register, from one read.
  template <class Place>
  TILEHAL_CALL constexpr result<snapshot<Place>> read(Register<Place> /*reg*/) const {
    static_cast<void>(detail::scope_verdict<Scope, Place,
                                            detail::mistake_if(detail::masks_at<Place>.write_only,
                                                               mistake::write_only)>::accepted);
    outcome errors{};
    return errors.with(snapshot<Place>{
        detail::load<Place::offset, Place::facts.shape>(location_.reporting_to(errors))});
  }

  /// Reads one register until all the given fields have the given values, or `bound` expires.
  template <wait_bound Bound, field_assignment First, field_assignment... Rest>
  TILEHAL_CALL constexpr waited<Bound> poll(const Bound& bound, First first, Rest... rest) const {
    using place = typename First::field::place;
    using word = typename place::word;
    constexpr const auto& step =
        detail::step_for<intent::poll, Scope, detail::no_option, place, First, Rest...>;
    outcome errors{};
    if constexpr (step.plan.problem != mistake::none) {
      return errors.template after_wait<Bound>(
          detail::step_refusal<step, First, Rest...>::accepted);
    } else if constexpr (!First::is_ready) {
      // Its index also picks the register, so it is the call's only argument.
      const auto one = detail::ready(first);
      return basic_handle<Bus, Scope, typename Location::run_time>{
          location_.moved_by(one.register_distance)}
          .poll(bound, detail::element_assignment<typename First::field>{one.bits, one.mask});
    } else {
      if constexpr (step.may_overlap)
        detail::require_distinct(first, rest...);
      const auto at = location_.reporting_to(errors);
      constexpr bool one_bit = sizeof...(Rest) == 0 && First::field::facts.bits == 1;
      if constexpr ((First::field::facts.patterns || ... || Rest::field::facts.patterns)) {
        const auto holds = [&] {
          const word seen = detail::load<place::offset, place::facts.shape>(at);
          return errors.failed() ||
                 (detail::reads_as(seen, first) && ... && detail::reads_as(seen, rest));
        };
        return errors.template after_wait<Bound>(wait_until(bound, holds).met);
      } else {
        return errors.template after_wait<Bound>(
            detail::poll_bits<place::offset, place::facts.shape, one_bit>(
                at, static_cast<word>((first.mask | ... | rest.mask)),
                static_cast<word>((first.bits | ... | rest.bits)), bound));
      }
    }
  }

  /// Reads a register or field until `holds(value)` is true, or `bound` expires. `holds` sees only
  /// values that were really read.
  template <wait_bound Bound, class Source, class Condition>
    requires(!field_assignment<Source>)
  TILEHAL_CALL constexpr waited<Bound> poll(Bound bound, Source source, Condition holds) const {
    outcome errors{};
    const auto plain = reporting_to(errors);
    for (;;) {
      const auto seen = plain.read(source);
      if (errors.failed() || holds(seen))
        return errors.template after_wait<Bound>(true);
      if (bound.expired())
        return errors.template after_wait<Bound>(false);
    }
  }

  /// A handle on one element of an array of registers or clusters.
  template <class Place>
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::place_index<Place> index) const {
    return element<Place, 1>(
        detail::element_distance<address_type, detail::whole_array<Place>>(index));
  }

  /// A handle on one element of an array that has two dimensions.
  template <class Place>
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::dimension_index<Place, 0> first,
     detail::dimension_index<Place, 1> second) const {
    return element<Place, 2>(
        detail::element_distance<address_type, detail::dimension_of<Place, 0>>(first) +
        detail::element_distance<address_type, detail::dimension_of<Place, 1>>(second));
  }

  /// A handle on one element of an array that has three dimensions.
  template <class Place>
    requires(Place::facts.array.rank() >= 3)
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::dimension_index<Place, 0> first,
     detail::dimension_index<Place, 1> second, detail::dimension_index<Place, 2> third) const {
    return element<Place, 3>(
        detail::element_distance<address_type, detail::dimension_of<Place, 0>>(first) +
        detail::element_distance<address_type, detail::dimension_of<Place, 1>>(second) +
        detail::element_distance<address_type, detail::dimension_of<Place, 2>>(third));
  }

  /// The words of a memory window.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr window_view<Place, typename Location::run_time>
  window(Window<Place> /*memory*/) const {
    static_cast<void>(detail::scope_verdict<Scope, Place>::accepted);
    return window_view<Place, typename Location::run_time>{
        location_.moved_by(static_cast<address_type>(Place::offset))};
  }

  /// A register's address on the bus, as a value for a field, such as the data register that a DMA
  /// channel reads. This does not compile on a mapping, where the handle holds only a pointer.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr register_address<address_type>
  address_of(const Part<Place>& /*reg*/) const {
    constexpr bool is_mapping = detail::reached_by_pointer<Bus> && !detail::identity_mapped<Bus>;
    static_cast<void>(
        detail::scope_verdict<Scope, Place,
                              detail::mistake_if(is_mapping, mistake::no_bus_address)>::accepted);
    return {{location_.base + static_cast<address_type>(Place::offset)}};
  }

  /// A register's raw bits, whatever its description allows.
  template <detail::is_register Place>
  TILEHAL_CALL constexpr result<typename Place::word>
  unsafe_read(const Part<Place>& /*reg*/) const {
    static_cast<void>(detail::scope_verdict<Scope, Place>::accepted);
    outcome errors{};
    return errors.with(
        detail::load<Place::offset, Place::facts.shape>(location_.reporting_to(errors)));
  }

  /// Stores raw bits, whatever the register's description allows: flags are not spared.
  template <detail::is_register Place>
  TILEHAL_CALL constexpr done
  unsafe_write(const Part<Place>& /*reg*/,
               std::type_identity_t<detail::raw_word<Place>> raw) const {
    static_cast<void>(detail::scope_verdict<Scope, Place>::accepted);
    return store<Place>(raw.bits);
  }

  /// Runs several calls as one. `steps` gets a handle whose calls give plain values. On a bus that
  /// can fail, the result holds the first error; after it no access is made, and reads give 0.
  template <class Steps> constexpr auto as_one_call(Steps steps) const {
    outcome errors{};
    if constexpr (std::is_void_v<decltype(steps(reporting_to(errors)))>)
      return steps(reporting_to(errors)), errors.done();
    else
      return errors.with(steps(reporting_to(errors)));
  }

  /// The bus's barrier, if it has one: earlier accesses, to RAM too, end before later ones begin.
  TILEHAL_INLINE constexpr void(barrier)() const { (detail::barrier)(*location_.bus); }

  /// Never compiles: it gives a short error for `write(reg, word)`. Write `field = value` instead.
  template <class Place, class... Rest> void write(const Part<Place>&, const Rest&...) const {
    static_cast<void>(detail::scope_verdict<Scope, Place, mistake::needs_assignment>::accepted);
  }

  /// Never compiles: it gives a short error for `modify(reg, word)`. Write `field = value` instead.
  template <class Place, class... Rest> void modify(const Part<Place>&, const Rest&...) const {
    static_cast<void>(detail::scope_verdict<Scope, Place, mistake::needs_assignment>::accepted);
  }

  /// Never compiles: it gives a short error for a wait with no bound.
  template <class First, class... Rest>
    requires(!wait_bound<First>)
  wait_result poll(const First&, const Rest&...) const {
    static_assert(sizeof(First) == 0,
                  "tilehal: poll takes a bound first, such as attempts{1000} or forever");
    return {false};
  }

private:
  template <class Place> TILEHAL_INLINE constexpr done store(typename Place::word value) const {
    outcome errors{};
    detail::store<Place::offset, Place::facts.shape>(location_.reporting_to(errors), value);
    return errors.done();
  }

  /// A handle on the same registers whose calls give plain values, and tell `errors` of any error.
  TILEHAL_INLINE constexpr auto reporting_to(outcome& errors) const {
    const auto at = location_.reporting_to(errors);
    return basic_handle<Bus, Scope, std::remove_const_t<decltype(at)>>{at};
  }

  /// The handle on the element that lies `distance` above the first of the array at `Place`.
  template <class Place, unsigned Indices>
  TILEHAL_INLINE constexpr basic_handle<Bus, Place> element(address_type distance) const {
    constexpr bool fits = Place::is_array && (Indices == 1 || Indices == Place::facts.array.rank());
    static_cast<void>(
        detail::if_t<fits,
                     detail::scope_verdict<Scope, typename Place::parent, mistake::none, Place>,
                     detail::verdict<mistake::not_an_array, Place>>::accepted);
    // The constant is added last, so that arrays with the same index and stride can share
    // `base + distance`.
    constexpr auto start = static_cast<address_type>(Place::start);
    if constexpr (Place::facts.shape.words == 0)
      if (!__builtin_constant_p(distance))
        return basic_handle<Bus, Place>{
            detail::as_one_pointer(location_.moved_by(distance).moved_by(start))};
    return basic_handle<Bus, Place>{location_.moved_by(distance).moved_by(start)};
  }

  [[no_unique_address]] Location location_;
};

/// The handle type for a backend and a layout. `Of` is `decltype` of any module with that layout,
/// of a family, or of an array, for a handle on one of its elements.
template <class Bus, class Of>
using handle = basic_handle<detail::handle_bus<Bus>, typename detail::place_of<Of>::scope>;

}
