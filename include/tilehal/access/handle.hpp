#pragma once

#include <tilehal/access/address.hpp>
#include <tilehal/access/handle_checks.hpp>
#include <tilehal/access/location.hpp>
#include <tilehal/access/options.hpp>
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
concept is_register = !Place::node.is_cluster() && Place::node.window == 0;

/// Returns `at` moved by `distance` if `Moves` is set, and otherwise `at` unchanged.
template <bool Moves, class Location>
TILEHAL_INLINE constexpr auto location_of(Location at, [[maybe_unused]] std::uint32_t distance) {
  if constexpr (Moves)
    return at.moved_by(distance);
  else
    return at;
}

}

/// Reads and writes the registers of one scope: a module on one tile, or an element of an array. It
/// is small and copyable, and borrows its bus. `open` makes one, and the alias `handle` spells its
/// type.
template <class Bus, class Scope, class Location = detail::location_on<Bus>> class basic_handle {
  template <class, class, class> friend class basic_handle;
  using intent = detail::intent;
  using mistake = detail::mistake;
  using address_type = typename Location::address;
  template <intent Intent, class... A> using call = detail::call<Intent, Scope, A...>;
  template <intent Intent, class... T>
  using bits_call = call<Intent, decltype(detail::as_ones(*static_cast<T*>(nullptr)))...>;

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
  /// unchanged.
  template <write_argument... A>
    requires(sizeof...(A) != 0)
  TILEHAL_CALL constexpr void write(A... all) const {
    using plan = call<intent::write, A...>;
    if constexpr (plan::is_simple)
      detail::store<plan::shape>(
          location_,
          static_cast<typename plan::word>((plan::fill & ~(all.mask | ...)) | (all.bits | ...)));
    else if constexpr (detail::call_check<plan>::accepted)
      detail::perform<plan, Bus, detail::no_option>(location_, all...);
  }

  /// As `write`, but bits that are not named get 0 in place of their reset value.
  template <write_argument... A>
    requires(sizeof...(A) != 0)
  TILEHAL_CALL constexpr void write_from_zero(A... all) const {
    using plan = call<intent::write_from_zero, A...>;
    if constexpr (plan::is_simple)
      detail::store<plan::shape>(
          location_,
          static_cast<typename plan::word>((plan::fill & ~(all.mask | ...)) | (all.bits | ...)));
    else if constexpr (detail::call_check<plan>::accepted)
      detail::perform<plan, Bus, detail::no_option>(location_, all...);
  }

  /// Changes the named fields and no other bit. It reads a register only if it must keep a bit. It
  /// is not atomic against interrupts.
  template <write_argument... A>
    requires(sizeof...(A) != 0)
  TILEHAL_CALL constexpr void modify(A... all) const {
    using plan = call<intent::modify, A...>;
    using word = typename plan::word;
    if constexpr (plan::is_simple && plan::reads)
      detail::store_keeping<plan::shape>(
          location_, static_cast<word>(plan::keep & ~(all.mask | ...)),
          static_cast<word>((plan::fill & ~(all.mask | ...)) | (all.bits | ...)));
    else if constexpr (detail::call_check<plan>::accepted)
      detail::perform<plan, Bus, detail::no_option>(location_, all...);
  }

  /// Sets every bit of each field: by one store to the register's set alias if it has one, and
  /// otherwise as `modify` would. `field = bits` picks only some bits of a field.
  template <bits_argument... T>
    requires(sizeof...(T) != 0)
  TILEHAL_CALL constexpr void set_bits(T... all) const {
    if constexpr (detail::call_check<bits_call<intent::set_bits, T...>>::accepted)
      detail::change_registers<bits_call<intent::set_bits, T...>>(location_,
                                                                  detail::as_ones(all)...);
  }

  /// The same, to clear them.
  template <bits_argument... T>
    requires(sizeof...(T) != 0)
  TILEHAL_CALL constexpr void clear_bits(T... all) const {
    if constexpr (detail::call_check<bits_call<intent::clear_bits, T...>>::accepted)
      detail::change_registers<bits_call<intent::clear_bits, T...>>(location_,
                                                                    detail::as_ones(all)...);
  }

  /// The same, to invert them.
  template <bits_argument... T>
    requires(sizeof...(T) != 0)
  TILEHAL_CALL constexpr void toggle_bits(T... all) const {
    if constexpr (detail::call_check<bits_call<intent::toggle_bits, T...>>::accepted)
      detail::change_registers<bits_call<intent::toggle_bits, T...>>(location_,
                                                                     detail::as_ones(all)...);
  }

  // The same six calls, with `one_store` or `guarded<Guard>` as their first argument.
  template <call_option Option, write_argument... A>
  TILEHAL_CALL constexpr void write(Option /*option*/, A... all) const {
    with_option<call<intent::write, A...>, Option>(all...);
  }
  template <call_option Option, write_argument... A>
  TILEHAL_CALL constexpr void write_from_zero(Option /*option*/, A... all) const {
    with_option<call<intent::write_from_zero, A...>, Option>(all...);
  }
  template <call_option Option, write_argument... A>
  TILEHAL_CALL constexpr void modify(Option /*option*/, A... all) const {
    with_option<call<intent::modify, A...>, Option>(all...);
  }
  template <call_option Option, bits_argument... T>
  TILEHAL_CALL constexpr void set_bits(Option /*option*/, T... all) const {
    with_option<bits_call<intent::set_bits, T...>, Option>(detail::as_ones(all)...);
  }
  template <call_option Option, bits_argument... T>
  TILEHAL_CALL constexpr void clear_bits(Option /*option*/, T... all) const {
    with_option<bits_call<intent::clear_bits, T...>, Option>(detail::as_ones(all)...);
  }
  template <call_option Option, bits_argument... T>
  TILEHAL_CALL constexpr void toggle_bits(Option /*option*/, T... all) const {
    with_option<bits_call<intent::toggle_bits, T...>, Option>(detail::as_ones(all)...);
  }

  /// One field, from one read: `bool`, its enum, or the smallest integer that holds it.
  template <field_selector T> TILEHAL_CALL constexpr value_of<T> read(T selector) const {
    using field = typename detail::selection<T>::field;
    using place = typename field::place;
    static_cast<void>(detail::field_read_check<Scope, field>::accepted);
    if constexpr (field::runs_on && detail::is_actual<T>)
      return detail::extract(detail::load<detail::shape_at<place>>(location_.moved_by(
                                 detail::register_distance_of<field>(selector.value.position))),
                             selector);
    else if constexpr (field::runs_on)
      return detail::extract(detail::load<detail::shape_at<place>>(location_.moved_by(
                                 detail::register_distance_of<field>(selector.position))),
                             selector);
    else
      return detail::extract(detail::load<detail::shape_at<place>>(location_), selector);
  }

  /// A whole register, from one read.
  template <class Place>
  TILEHAL_CALL constexpr snapshot<Place> read(Register<Place> /*reg*/) const {
    static_cast<void>(detail::place_check<Scope, Place,
                                          detail::mistake_if(!detail::classes_of<Place>.readable,
                                                             mistake::write_only)>::accepted);
    return snapshot<Place>{detail::load<detail::shape_at<Place>>(location_)};
  }

  /// Writes a snapshot back. Flags stay unchanged, except those named in the snapshot's `set`.
  template <class Place> TILEHAL_CALL constexpr void write(snapshot<Place> value) const {
    if constexpr (detail::write_back_check<Scope, Place>::accepted)
      detail::store<detail::shape_at<Place>>(location_, value.sparing_flags());
  }

  /// Clears exactly the flags that are set in `seen`. Ordinary bits get the values in `seen`.
  template <class Place> TILEHAL_CALL constexpr void acknowledge(snapshot<Place> seen) const {
    constexpr mistake lacks_flags = detail::mistake_if(
        detail::classes_of<Place>.clearable == register_bits{}, mistake::no_flags);
    if constexpr (detail::write_back_check<Scope, Place, lacks_flags>::accepted)
      detail::store<detail::shape_at<Place>>(location_, seen.clearing_flags());
  }

  /// Reads one register until all the given fields have the given values, or `bound` expires.
  template <wait_bound Bound, field_assignment First, field_assignment... Rest>
  [[nodiscard]] TILEHAL_CALL constexpr wait_result poll(const Bound& bound, First first,
                                                        Rest... rest) const {
    using plan = call<intent::poll, First, Rest...>;
    using word = typename plan::word;
    if constexpr (detail::call_check<plan>::accepted) {
      if constexpr (plan::plan.may_overlap)
        detail::require_distinct(first, rest...);
      // If an array spans several registers, its index picks the one to poll. Such an argument must
      // be the call's only one, so it is enough to look at `first`.
      const auto one = detail::expanded(first);
      const auto at = detail::location_of<First::field::runs_on>(location_, one.register_distance);
      constexpr bool one_bit = sizeof...(Rest) == 0 && First::field::bits == 1;
      if constexpr ((detail::enum_summary_of<typename First::field>.patterns || ... ||
                     detail::enum_summary_of<typename Rest::field>.patterns))
        return wait_until(bound, [&] {
          const word seen = detail::load<plan::shape>(at);
          return (detail::reads_as(seen, one) && ... && detail::reads_as(seen, rest));
        });
      else
        return {detail::poll_bits<plan::shape, one_bit>(
            at, static_cast<word>((one.mask | ... | rest.mask)),
            static_cast<word>((one.bits | ... | rest.bits)), bound)};
    } else {
      return {false};
    }
  }

  /// Reads a register or field until `done(value)` holds, or `bound` expires.
  template <wait_bound Bound, class Source, class Done>
    requires(!field_assignment<Source>)
  TILEHAL_CALL constexpr wait_result poll(Bound bound, Source source, Done done) const {
    while (!done(read(source)))
      if (bound.expired())
        return {false};
    return {true};
  }

  /// A handle on one element of an array of registers or clusters.
  template <class Place>
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::place_index<Place> index) const {
    static_cast<void>(detail::array_check<Scope, Place, 1>::accepted);
    return element<Place>(
        detail::element_distance<address_type, detail::whole_array<Place>>(index));
  }

  /// The same for an array of two dimensions, and of three.
  template <class Place>
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::dimension_index<Place, 0> first,
     detail::dimension_index<Place, 1> second) const {
    static_cast<void>(detail::array_check<Scope, Place, 2>::accepted);
    return element<Place>(
        detail::element_distance<address_type, detail::dimension_of<Place, 0>>(first) +
        detail::element_distance<address_type, detail::dimension_of<Place, 1>>(second));
  }
  template <class Place>
    requires(Place::node.array.rank() >= 3)
  [[nodiscard]] TILEHAL_CALL constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::dimension_index<Place, 0> first,
     detail::dimension_index<Place, 1> second, detail::dimension_index<Place, 2> third) const {
    static_cast<void>(detail::array_check<Scope, Place, 3>::accepted);
    return element<Place>(
        detail::element_distance<address_type, detail::dimension_of<Place, 0>>(first) +
        detail::element_distance<address_type, detail::dimension_of<Place, 1>>(second) +
        detail::element_distance<address_type, detail::dimension_of<Place, 2>>(third));
  }

  /// The words of a memory window.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr window_view<Place, typename Location::run_time>
  window(Window<Place> /*memory*/) const {
    static_cast<void>(detail::place_check<Scope, Place>::accepted);
    return window_view<Place, typename Location::run_time>{
        location_.moved_by(static_cast<address_type>(Place::offset))};
  }

  /// A register's address on the bus, as a value for a field, such as the data register that a DMA
  /// channel reads. This does not compile on a mapping, where the handle holds only a pointer.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr checked_value<address_type>
  address_of(const Part<Place>& /*reg*/) const {
    static_cast<void>(detail::place_check<Scope, Place,
                                          detail::mistake_if(detail::reached_by_pointer<Bus> &&
                                                                 !detail::identity_mapped<Bus>,
                                                             mistake::no_bus_address)>::accepted);
    return {location_.base + static_cast<address_type>(Place::offset)};
  }

  /// A register's raw bits, whatever its description allows.
  template <detail::is_register Place>
  TILEHAL_CALL constexpr detail::value_word<Place> unsafe_read(const Part<Place>& /*reg*/) const {
    static_cast<void>(detail::place_check<Scope, Place>::accepted);
    return detail::load<detail::shape_at<Place>>(location_);
  }

  /// Stores raw bits, whatever the register's description allows: flags are not spared.
  template <detail::is_register Place>
  TILEHAL_CALL constexpr void
  unsafe_write(const Part<Place>& /*reg*/,
               std::type_identity_t<detail::raw_word<Place>> raw) const {
    if constexpr (detail::place_check<Scope, Place>::accepted)
      detail::store<detail::shape_at<Place>>(location_, raw.bits);
  }

  // These never compile. They give a short error for a call in the manner of C, as in
  // `write(reg, word)`, and for a wait with no limit.
  template <class Place, class... Rest> void write(const Part<Place>&, const Rest&...) const {
    static_cast<void>(detail::place_check<Scope, Place, mistake::needs_assignment>::accepted);
  }
  template <class Place, class... Rest> void modify(const Part<Place>&, const Rest&...) const {
    static_cast<void>(detail::place_check<Scope, Place, mistake::needs_assignment>::accepted);
  }
  template <class First, class... Rest>
    requires(!wait_bound<First>)
  wait_result poll(const First&, const Rest&...) const {
    static_assert(sizeof(First) == 0, "tilehal: poll takes a bound first, such as attempts{1000}");
    return {false};
  }

  /// The bus's barrier, if it has one: earlier accesses, to RAM too, end before later ones begin.
  TILEHAL_INLINE constexpr void barrier() const { detail::barrier(*location_.bus); }

private:
  template <class Plan, class Option, class... A>
  TILEHAL_INLINE constexpr void with_option(A... all) const {
    if constexpr (detail::option_check<Plan, Option>::accepted)
      detail::perform<Plan, Bus, Option>(location_, all...);
  }

  /// The handle on the element that lies `distance` above the first of the array at `Place`.
  template <class Place>
  TILEHAL_INLINE constexpr basic_handle<Bus, Place> element(address_type distance) const {
    // The constant is added last, so that arrays with the same index and stride can share
    // `base + distance`.
    constexpr auto start = static_cast<address_type>(Place::start);
    if constexpr (Place::node.is_cluster())
      return basic_handle<Bus, Place>{
          detail::as_one_pointer(location_.moved_by(distance).moved_by(start))};
    else
      return basic_handle<Bus, Place>{location_.moved_by(distance).moved_by(start)};
  }

  [[no_unique_address]] Location location_;
};

/// The handle type for a backend and a layout. `Of` is `decltype` of any module with that layout,
/// of a family, or of an array, for a handle on one of its elements.
template <class Bus, class Of>
using handle = basic_handle<detail::handle_bus<Bus>, typename detail::place_of<Of>::scope>;

}
