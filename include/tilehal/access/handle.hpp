#pragma once

#include <tilehal/access/address.hpp>
#include <tilehal/access/anchor.hpp>
#include <tilehal/access/commit.hpp>
#include <tilehal/access/snapshot.hpp>
#include <tilehal/access/window.hpp>
#include <tilehal/core/wait.hpp>

#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

template <class Scope, class Field>
inline constexpr mistake field_read_mistake =
    first_mistake(scope_mistake<Scope, typename Field::place>, read_mistake<Field>);

template <class Scope, class Place>
inline constexpr mistake whole_read_mistake = first_mistake(
    scope_mistake<Scope, Place>, mistake_if(!classes_of<Place>.readable, mistake::write_only));

template <class Scope, class Place>
inline constexpr mistake write_back_mistake = first_mistake(
    scope_mistake<Scope, Place>, mistake_if(!classes_of<Place>.writable, mistake::read_only),
    mistake_if(plan_write_back(Place::tables::layout, Place::node).problem != write_problem::none,
               mistake::unsafe_write_back));

template <class Place>
concept is_register = !Place::node.is_cluster() && Place::node.window == 0;

}

/// Reaches the registers of one scope, a module on one tile or an element of an array, through one
/// bus. It is small and copyable, and borrows the bus. `open` makes one, and `handle` names it.
template <class Bus, class Scope, class Anchor = typename detail::anchor_choice<Bus>::type>
class basic_handle {
  using intent = detail::intent;
  template <intent Intent, class... A>
  using verdict_on = detail::verdict<detail::call_mistake<Intent, Scope, A...>>;
  template <class Place> using in_scope = detail::verdict<detail::scope_mistake<Scope, Place>>;

public:
  TILEHAL_INLINE constexpr explicit basic_handle(Anchor anchor) : anchor_{anchor} {}

  /// A handle at a fixed address converts to the one type that serves every address.
  template <class Fixed>
    requires(Fixed::is_fixed && std::is_same_v<typename Fixed::run_time, Anchor>)
  TILEHAL_INLINE constexpr basic_handle(basic_handle<Bus, Scope, Fixed> /*fixed*/)
      : anchor_{Fixed::base} {}

  /// Stores each named register once, in the order written, and never reads. Bits that are not
  /// named get their reset value, and flags the value that spares them.
  template <field_assignment... A>
    requires(sizeof...(A) != 0)
  TILEHAL_INLINE constexpr void write(A... all) const {
    using call = detail::call_plan<intent::write, Anchor, A...>;
    if constexpr (!verdict_on<intent::write, A...>::accepted)
      return;
    else if constexpr (call::is_one_word)
      anchor_.bus->template write<typename call::word>(
          anchor_.base + call::offset,
          static_cast<typename call::word>((call::fill | ... | all.bits)));
    else
      detail::commit_all<intent::write>(detail::registers_assigned<A...>{}, anchor_, all...);
  }

  /// Changes the named fields and harms no other bit. It reads a register only if it must keep a
  /// bit. It is not atomic against interrupts.
  template <field_assignment... A>
    requires(sizeof...(A) != 0)
  TILEHAL_INLINE constexpr void modify(A... all) const {
    using call = detail::call_plan<intent::modify, Anchor, A...>;
    using word = typename call::word;
    if constexpr (!verdict_on<intent::modify, A...>::accepted)
      return;
    else if constexpr (call::is_one_word && call::reads_then_writes)
      anchor_.bus->template write<word>(
          anchor_.base + call::offset,
          static_cast<word>(
              (anchor_.bus->template read<word>(anchor_.base + call::offset) & call::keep) |
              (call::fill | ... | all.bits)));
    else
      detail::commit_all<intent::modify>(detail::registers_assigned<A...>{}, anchor_, all...);
  }

  /// One field, from one read: `bool`, its enum, or the smallest integer that holds it.
  template <field_selector T> TILEHAL_INLINE constexpr value_of<T> read(T selector) const {
    using field = typename detail::selection<T>::field;
    static_cast<void>(detail::verdict<detail::field_read_mistake<Scope, field>>::accepted);
    return detail::extract(detail::load<typename field::place>(anchor_), selector);
  }

  /// A whole register, from one read.
  template <class Place>
  TILEHAL_INLINE constexpr snapshot<Place> read(Register<Place> /*reg*/) const {
    static_cast<void>(detail::verdict<detail::whole_read_mistake<Scope, Place>>::accepted);
    return snapshot<Place>{detail::load<Place>(anchor_)};
  }

  /// Writes a snapshot back. Flags are spared, unless its `set` named them.
  template <class Place> TILEHAL_INLINE constexpr void write(snapshot<Place> value) const {
    if constexpr (detail::verdict<detail::write_back_mistake<Scope, Place>>::accepted)
      detail::store<Place>(anchor_, value.sparing_flags());
  }

  /// Clears exactly the flags that are set in `seen`. Ordinary bits get the values in `seen`.
  template <class Place> TILEHAL_INLINE constexpr void acknowledge(snapshot<Place> seen) const {
    static_assert(
        detail::classes_of<Place>.clearable != register_bits{},
        "tilehal: this register has no flags that a write clears; an overlay can mark them");
    if constexpr (detail::verdict<detail::write_back_mistake<Scope, Place>>::accepted)
      detail::store<Place>(anchor_, seen.clearing_flags());
  }

  /// Reads one register until all the given fields have the given values, or `bound` expires.
  template <wait_bound Bound, field_assignment First, field_assignment... Rest>
  [[nodiscard]] TILEHAL_INLINE constexpr wait_result poll(Bound bound, First first,
                                                          Rest... rest) const {
    using place = detail::place_assigned<First>;
    using update = detail::update<intent::value, place, First, Rest...>;
    if constexpr (detail::verdict<detail::first_mistake(
                      detail::call_mistake<intent::value, Scope, First, Rest...>,
                      detail::read_mistake<typename First::field>,
                      detail::read_mistake<typename Rest::field>...)>::accepted) {
      update::require_distinct(first, rest...);
      const auto mask = update::mask(first, rest...), wanted = update::bits(first, rest...);
      if constexpr ((detail::enum_summary_of<typename First::field>.patterns || ... ||
                     detail::enum_summary_of<typename Rest::field>.patterns))
        return wait_until(bound, [&] {
          const auto seen = detail::load<place>(anchor_);
          return (detail::reads_as(seen, first) && ... && detail::reads_as(seen, rest));
        });
      else if constexpr (place::node.words() == 1)
        return detail::poll_masked(
            *anchor_.bus, anchor_.base + static_cast<typename Anchor::address>(place::offset), mask,
            wanted, bound);
      else
        return wait_until(bound, [&] { return (detail::load<place>(anchor_) & mask) == wanted; });
    } else {
      return {false};
    }
  }

  /// Reads a register or field until `done(value)` holds, or `bound` expires.
  template <wait_bound Bound, class Source, class Done>
    requires(!field_assignment<Source>)
  constexpr wait_result poll(Bound bound, Source source, Done done) const {
    return wait_until(bound, [&]() -> bool { return done(this->read(source)); });
  }

  /// A handle on one element of an array of registers or clusters.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr basic_handle<Bus, Place>
  at(const Part<Place>& /*array*/, detail::place_index<Place> index) const {
    static_assert(Place::is_array, "tilehal: at takes an array of registers or clusters");
    static_cast<void>(in_scope<typename Place::parent>::accepted);
    // The constant comes last, so that arrays with one index and stride share the first sum.
    using address = typename Anchor::address;
    constexpr auto start = static_cast<address>(Place::start);
    const auto step = static_cast<address>(detail::element_distance<Place>(index));
    return basic_handle<Bus, Place>{anchor_.moved_by(step).moved_by(start)};
  }

  /// The words of a memory window.
  template <class Place>
  [[nodiscard]] TILEHAL_INLINE constexpr window_view<Place, typename Anchor::run_time>
  window(Window<Place> /*memory*/) const {
    static_cast<void>(in_scope<Place>::accepted);
    return window_view<Place, typename Anchor::run_time>{
        anchor_.moved_by(static_cast<typename Anchor::address>(Place::offset))};
  }

  /// A register's raw bits, whatever its description allows.
  template <detail::is_register Place>
  TILEHAL_INLINE constexpr detail::value_word<Place> unsafe_read(const Part<Place>& /*reg*/) const {
    static_cast<void>(in_scope<Place>::accepted);
    return detail::load<Place>(anchor_);
  }

  /// Stores raw bits, whatever the register's description allows: flags are not spared.
  template <detail::is_register Place>
  TILEHAL_INLINE constexpr void
  unsafe_write(const Part<Place>& /*reg*/,
               std::type_identity_t<detail::raw_word<Place>> raw) const {
    if constexpr (in_scope<Place>::accepted)
      detail::store<Place>(anchor_, raw.bits);
  }

  /// The bus's barrier, if it has one: earlier accesses, to RAM too, end before later ones begin.
  TILEHAL_INLINE constexpr void barrier() const { detail::barrier(*anchor_.bus); }

private:
  [[no_unique_address]] Anchor anchor_;
};

/// The handle type for a backend and a layout. `Of` is `decltype` of any module with that layout,
/// or of an array, for a handle on one of its elements.
template <class Bus, class Of>
using handle = basic_handle<Bus, typename detail::place_of<Of>::scope>;

}
