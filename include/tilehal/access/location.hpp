#pragma once

#include <tilehal/access/bus.hpp>

#include <cstdint>
#include <type_traits>

// A location is all that a handle holds: `bus` points to the backend, and `base` is the address of
// the handle's registers on it. Either may be static, so a handle is no larger than needed.
namespace tilehal::inline TILEHAL_ABI::detail {

/// Collects how one call went, on a bus whose accesses cannot fail. There is nothing to collect.
struct infallible {
  template <class T> using result = T;
  template <class Bound> using result_of_wait = detail::result_of_wait<Bound>;

  TILEHAL_INLINE static constexpr bool failed() { return false; }
  TILEHAL_INLINE static constexpr void done() {}
  template <class T> TILEHAL_INLINE static constexpr T with(T value) { return value; }
  template <class Bound>
  TILEHAL_INLINE static constexpr result_of_wait<Bound> after_wait(bool met) {
    return {wait_result{met}};
  }
};

/// Collects how one call went, on a bus that can fail. <tilehal/access/fallible.hpp> defines it.
template <class Bus> struct first_error;

/// An address on any backend.
template <class Bus> struct bus_location {
  using address = std::uint64_t;
  using backend = Bus;
  using run_time = bus_location;
  using outcome = if_t<fallible_bus<Bus>, first_error<Bus>, infallible>;
  Bus* bus;
  address base;

  [[nodiscard]] TILEHAL_INLINE constexpr run_time moved_by(address distance) const {
    return {bus, base + distance};
  }

  // `reporting_to` gives the location through which one call makes its accesses, so that the call's
  // outcome sees any error.
  [[nodiscard]] TILEHAL_INLINE constexpr bus_location reporting_to(infallible) const {
    return *this;
  }
  template <class Errors>
    requires fallible_bus<Bus> && std::is_same_v<Errors, outcome>
  [[nodiscard]] constexpr auto reporting_to(Errors& errors) const {
    errors.bus = bus;
    return bus_location<Errors>{&errors, base};
  }
};

template <class Memory> inline constexpr Memory stateless{};

/// A pointer, on a backend that is reached through the static members of `Memory`.
/// If it is `NotNull`, as a constant or a vendor's pointer is, it can be used exactly as C would.
template <class Memory, bool NotNull = false> struct pointer_location {
  using address = std::uintptr_t;
  using backend = const Memory;
  using run_time = pointer_location<Memory>;
  using outcome = infallible;
  static constexpr const Memory* bus = &stateless<Memory>;
  address base;

  [[nodiscard]] TILEHAL_INLINE constexpr run_time moved_by(address distance) const {
    return {base + distance};
  }
  [[nodiscard]] TILEHAL_INLINE constexpr pointer_location reporting_to(infallible) const {
    return *this;
  }
};

template <class Location> inline constexpr bool is_not_null = false;
template <class Memory> inline constexpr bool is_not_null<pointer_location<Memory, true>> = true;

/// A pointer that the compiler knows.
template <class Memory, std::uintptr_t Base> struct fixed_location {
  using address = std::uintptr_t;
  using backend = const Memory;
  using run_time = pointer_location<Memory>;
  using outcome = infallible;
  static constexpr const Memory* bus = &stateless<Memory>;
  static constexpr address base = Base;

  [[nodiscard]] TILEHAL_INLINE static constexpr run_time moved_by(address distance) {
    return {Base + distance};
  }
  [[nodiscard]] TILEHAL_INLINE static constexpr pointer_location<Memory, Base != 0>
  reporting_to(infallible) {
    return {Base};
  }
};

/// Returns `at`, and makes GCC treat its base as one finished value. Without this, GCC adds each
/// register's offset to the constant part of a run-time base, and then loads a separate constant
/// for every access.
template <class Location> TILEHAL_INLINE constexpr Location as_one_pointer(Location at) {
#if !defined(__clang__)
  if constexpr (!std::is_same_v<Location, bus_location<typename Location::backend>>)
    if (!std::is_constant_evaluated() && !__builtin_constant_p(at.base))
      __asm__("" : "+r"(at.base));
#endif
  return at;
}

/// A bus that turns a range of addresses into a pointer once, when a handle opens.
template <class Bus>
concept locating = requires(Bus& bus, std::uint64_t address) { bus.locate(address, address); };

template <class Bus>
concept reached_by_pointer =
    identity_mapped<Bus> || (locating<Bus> && requires { typename Bus::memory; });

/// The `Bus` in the type of a handle. A handle that holds a pointer does not keep its bus, so there
/// it makes no difference whether the bus is const.
template <class Bus>
using handle_bus = if_t<reached_by_pointer<Bus>, std::remove_const_t<Bus>, Bus>;

template <class Bus> struct location_choice {
  using type = bus_location<Bus>;
};
template <reached_by_pointer Bus> struct location_choice<Bus> {
  using type = pointer_location<typename Bus::memory>;
};

/// The type of location that holds a run-time address on `Bus`.
template <class Bus> using location_on = typename location_choice<Bus>::type;

}
