#pragma once

// Handles on a bus that can fail, such as I2C. Its `read<T>` gives a `bus_result<T, Error>`, and
// its `write<T>` a `bus_result<void, Error>`. Each call on a handle then gives a `bus_result` too,
// and makes no access after the first that fails.

#include <tilehal/access/bus_result.hpp>
#include <tilehal/access/handle.hpp>
#include <tilehal/access/open.hpp>

#include <cstddef>
#include <cstdint>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::detail {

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

/// Stands between one call and a bus that can fail, as a bus that cannot. It keeps the first error,
/// and passes no access on after that, so a failed read is never followed by its write.
template <class Bus> struct first_error {
  template <class T> using result = bus_result<T, error_of<Bus>>;
  template <class Bound> using result_of_wait = bus_wait_result<error_of<Bus>>;
  Bus* bus = nullptr;
  result<void> status{};

  template <class T>
    requires readable_bus<Bus, T>
  constexpr T read(std::uint64_t address) {
    if (failed())
      return {};
    const result<T> word = bus->template read<T>(address);
    if (!word.ok())
      status = bus_error{word.error()};
    return word.value_or({});
  }

  template <class T>
    requires writable_bus<Bus, T>
  constexpr void write(std::uint64_t address, T value) {
    if (!failed())
      status = bus->template write<T>(address, value);
  }

  constexpr std::uint64_t bus_address(const volatile void* pointer, std::size_t bytes)
    requires addressing_bus<Bus>
  {
    return bus->bus_address(pointer, bytes);
  }

  constexpr void use_mode(std::uint32_t mode)
    requires modal_bus<Bus>
  {
    bus->use_mode(mode);
  }

  constexpr void(barrier)() { (detail::barrier)(*bus); }

  [[nodiscard]] constexpr bool failed() const { return !status.ok(); }
  constexpr result<void> done() const { return status; }

  /// `value`, unless an access failed.
  template <class T> constexpr result<T> with(T value) const {
    if (failed())
      return bus_error{status.error()};
    return value;
  }

  /// How a wait ended. A failed read gives 0, which could meet the condition, so an error counts as
  /// not met.
  template <class Bound> constexpr result_of_wait<Bound> after_wait(bool met) const {
    return {met && !failed(), status};
  }
};

}
