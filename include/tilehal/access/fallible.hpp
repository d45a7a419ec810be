#pragma once

// Handles on a bus that can fail, such as I2C. Its `read<T>` gives a `bus_result<T, Error>`, and
// its `write<T>` a `bus_result<void, Error>`. Each call on a handle then gives a `bus_result` too,
// and makes no access after the first that fails.

#include <tilehal/access/bus_result.hpp>
#include <tilehal/access/handle.hpp>
#include <tilehal/access/open.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The result type of an access to `Bus`, at the first of these widths that it supports.
template <class Bus, class T, class... Wider> struct first_access : first_access<Bus, Wider...> {};
template <class Bus, class T, class... Wider>
  requires readable_bus<Bus, T>
struct first_access<Bus, T, Wider...> {
  using type = decltype(std::declval<Bus&>().template read<T>(0));
};
template <class Bus, class T, class... Wider>
  requires(!readable_bus<Bus, T> && writable_bus<Bus, T>)
struct first_access<Bus, T, Wider...> {
  using type = decltype(std::declval<Bus&>().template write<T>(0, T{}));
};

template <class Bus>
using error_of = typename first_access<Bus, std::uint8_t, std::uint16_t, std::uint32_t,
                                       std::uint64_t>::type::error_type;

/// Stands between an ordinary handle and a bus that can fail, for one call. It keeps the first
/// error, and passes no access on after that, so a failed read is never followed by its write.
template <class Bus> struct first_error_bus {
  using error_type = error_of<Bus>;
  Bus* bus;
  bus_result<void, error_type> status{};

  template <class T>
    requires readable_bus<Bus, T>
  constexpr T read(std::uint64_t address) {
    if (!status.ok())
      return {};
    const bus_result<T, error_type> result = bus->template read<T>(address);
    if (!result.ok())
      status = bus_error{result.error()};
    return result.value_or({});
  }

  template <class T>
    requires writable_bus<Bus, T>
  constexpr void write(std::uint64_t address, T value) {
    if (status.ok())
      status = bus->template write<T>(address, value);
  }

  constexpr std::uint64_t bus_address(const volatile void* pointer, std::size_t bytes)
    requires addressing_bus<Bus>
  {
    return bus->bus_address(pointer, bytes);
  }

  /// `value`, unless an access failed.
  template <class T> constexpr bus_result<T, error_type> result(T value) const {
    if (!status.ok())
      return bus_error{status.error()};
    return value;
  }

  /// How a wait ended. A failed read gives 0, which could meet the condition, so an error counts as
  /// not met.
  constexpr bus_wait_result<error_type> result(wait_result waited) const {
    return {waited.met && status.ok(), status};
  }
};

/// A wait's bound that also expires when an access has failed.
template <class Bus, class Bound> struct until_error {
  const first_error_bus<Bus>* watched;
  Bound bound;

  constexpr bool expired() { return !watched->status.ok() || bound.expired(); }
};

/// Runs `call` on a `View`, which is an ordinary handle or window, and adds the bus's error to
/// what it gives.
template <class View, class Bus, class Call>
TILEHAL_INLINE constexpr auto reporting_errors(bus_location<Bus> at, Call call) {
  first_error_bus<Bus> watched{at.bus};
  const View view{bus_location<first_error_bus<Bus>>{&watched, at.base}};
  if constexpr (std::is_void_v<decltype(call(view, watched))>) {
    call(view, watched);
    return watched.status;
  } else {
    const auto value = call(view, watched);
    return watched.result(value);
  }
}

}

/// A memory window on a bus that can fail. Its calls are those of any window.
template <class Place, detail::fallible_bus Bus>
class window_view<Place, detail::bus_location<Bus>> {
  using plain = window_view<Place, detail::bus_location<detail::first_error_bus<Bus>>>;

  template <class Call> TILEHAL_INLINE constexpr auto run(Call call) const {
    return detail::reporting_errors<plain>(location_, call);
  }

public:
  using word = typename plain::word;
  using offset = typename plain::offset;
  using value = typename plain::value;
  static constexpr std::uint64_t size_bytes = plain::size_bytes;

  constexpr explicit window_view(detail::bus_location<Bus> at) : location_{at} {}

  constexpr auto read(offset at) const {
    return run([&](const plain& view, auto&) { return view.read(at); });
  }
  constexpr auto write(offset at, value given) const {
    return run([&](const plain& view, auto&) { view.write(at, given); });
  }
  constexpr auto write_masked(offset at, value mask, value given) const {
    return run([&](const plain& view, auto&) { view.write_masked(at, mask, given); });
  }
  /// If a read fails, that word and all later ones are set to 0.
  constexpr auto read_block(offset at, word* words, std::size_t count) const {
    return run([&](const plain& view, auto&) { view.read_block(at, words, count); });
  }
  constexpr auto write_block(offset at, const word* words, std::size_t count) const {
    return run([&](const plain& view, auto&) { view.write_block(at, words, count); });
  }
  template <wait_bound Bound>
  constexpr auto poll(Bound bound, offset at, value mask, value wanted) const {
    return run([&](const plain& view, auto& watched) {
      return view.poll(detail::until_error<Bus, Bound>{&watched, bound}, at, mask, wanted);
    });
  }

private:
  detail::bus_location<Bus> location_;
};

/// A handle on a bus that can fail. Its calls, and their rules, are those of any handle.
template <detail::fallible_bus Bus, class Scope>
class basic_handle<Bus, Scope, detail::bus_location<Bus>> {
  template <class, class, class> friend class basic_handle;
  using location = detail::bus_location<Bus>;
  using plain = basic_handle<detail::first_error_bus<Bus>, Scope>;

  template <class Call> TILEHAL_INLINE constexpr auto run(Call call) const {
    return detail::reporting_errors<plain>(location_, call);
  }

  /// An ordinary handle at the same address with no bus, for calls that only compute an address.
  [[nodiscard]] constexpr plain addresses() const { return plain{{nullptr, location_.base}}; }

  template <class Inner, class Place>
  constexpr basic_handle<Bus, Place> on_this_bus(basic_handle<Inner, Place> element) const {
    return basic_handle<Bus, Place>{location{location_.bus, element.location_.base}};
  }

public:
  constexpr explicit basic_handle(location at) : location_{at} {}

  template <detail::member_of<Scope> Member>
  constexpr basic_handle(basic_handle<Bus, Member> member) : location_{member.location_} {}

  /// Runs several calls as one. `steps` gets a handle whose calls return plain values, and the
  /// result holds the first error. After an error no access is made, and reads give 0.
  template <class Steps> constexpr auto as_one_call(Steps steps) const {
    return run([&](plain each, auto&) { return steps(each); });
  }

  template <class... A> constexpr auto write(A... all) const {
    return run([&](plain each, auto&) { each.write(all...); });
  }
  template <class... A> constexpr auto write_from_zero(A... all) const {
    return run([&](plain each, auto&) { each.write_from_zero(all...); });
  }
  template <class... A> constexpr auto modify(A... all) const {
    return run([&](plain each, auto&) { each.modify(all...); });
  }
  template <class... A> constexpr auto set_bits(A... all) const {
    return run([&](plain each, auto&) { each.set_bits(all...); });
  }
  template <class... A> constexpr auto clear_bits(A... all) const {
    return run([&](plain each, auto&) { each.clear_bits(all...); });
  }
  template <class... A> constexpr auto toggle_bits(A... all) const {
    return run([&](plain each, auto&) { each.toggle_bits(all...); });
  }
  template <class Place> constexpr auto acknowledge(snapshot<Place> seen) const {
    return run([&](plain each, auto&) { each.acknowledge(seen); });
  }
  template <class Source> constexpr auto read(Source source) const {
    return run([&](plain each, auto&) { return each.read(source); });
  }

  template <wait_bound Bound, field_assignment... A>
  constexpr auto poll(Bound bound, A... all) const {
    return run([&](plain each, auto& watched) {
      return each.poll(detail::until_error<Bus, Bound>{&watched, bound}, all...);
    });
  }

  /// `done` sees only values that were really read.
  template <wait_bound Bound, class Source, class Done>
    requires(!field_assignment<Source>)
  constexpr auto poll(Bound bound, Source source, Done done) const {
    return run([&](plain each, auto& watched) {
      return each.poll(bound, source,
                       [&](auto seen) { return !watched.status.ok() || done(seen); });
    });
  }

  template <class Place> constexpr auto unsafe_read(const Part<Place>& reg) const {
    return run([&](plain each, auto&) { return each.unsafe_read(reg); });
  }
  template <class Place>
  constexpr auto unsafe_write(const Part<Place>& reg,
                              std::type_identity_t<detail::raw_word<Place>> raw) const {
    return run([&](plain each, auto&) { each.unsafe_write(reg, raw); });
  }

  template <class Place>
  [[nodiscard]] constexpr auto at(const Part<Place>& array,
                                  detail::place_index<Place> index) const {
    return on_this_bus(addresses().at(array, index));
  }
  template <class Place>
  [[nodiscard]] constexpr auto at(const Part<Place>& array, detail::dimension_index<Place, 0> first,
                                  detail::dimension_index<Place, 1> second) const {
    return on_this_bus(addresses().at(array, first, second));
  }
  template <class Place>
    requires(Place::node.array.rank() >= 3)
  [[nodiscard]] constexpr auto at(const Part<Place>& array, detail::dimension_index<Place, 0> first,
                                  detail::dimension_index<Place, 1> second,
                                  detail::dimension_index<Place, 2> third) const {
    return on_this_bus(addresses().at(array, first, second, third));
  }

  template <class Place>
  [[nodiscard]] constexpr window_view<Place, location> window(Window<Place> /*memory*/) const {
    static_cast<void>(detail::place_check<Scope, Place>::accepted);
    return window_view<Place, location>{location_.moved_by(Place::offset)};
  }

  template <class Place> [[nodiscard]] constexpr auto address_of(const Part<Place>& reg) const {
    return addresses().address_of(reg);
  }

  constexpr void barrier() const { detail::barrier(*location_.bus); }

private:
  location location_;
};

}
