#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/wait.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// A bus that can load a `T`.
template <class Bus, class T = std::uint32_t>
concept readable_bus = requires(Bus& bus, std::uint64_t address) { bus.template read<T>(address); };

/// A bus that can store a `T`.
template <class Bus, class T = std::uint32_t>
concept writable_bus =
    requires(Bus& bus, std::uint64_t address, T value) { bus.template write<T>(address, value); };

/// A bus that a handle can be opened on. One that only reads or only writes serves such calls.
template <class Bus>
concept backend = readable_bus<Bus> || writable_bus<Bus>;

// Each optional member of a backend, or what stands in for it.
namespace detail {

template <class Bus, class T>
concept masking_bus = requires(Bus& bus, std::uint64_t address, T bits) {
  bus.template write_masked<T>(address, bits, bits);
};

template <class T, class Bus, class Address>
TILEHAL_INLINE constexpr void write_masked(Bus& bus, Address address, T mask, T value) {
  if constexpr (masking_bus<Bus, T>)
    bus.template write_masked<T>(address, mask, value);
  else
    bus.template write<T>(address, static_cast<T>((bus.template read<T>(address) & ~mask) | value));
}

template <class T, class Bus, class Address>
TILEHAL_INLINE constexpr void read_block(Bus& bus, Address address, T* words, std::size_t count) {
  if constexpr (requires { bus.read_block(address, words, count); })
    bus.read_block(address, words, count);
  else
    for (std::size_t i = 0; i < count; ++i)
      words[i] = bus.template read<T>(address + i * sizeof(T));
}

template <class T, class Bus, class Address>
TILEHAL_INLINE constexpr void write_block(Bus& bus, Address address, const T* words,
                                          std::size_t count) {
  if constexpr (requires { bus.write_block(address, words, count); })
    bus.write_block(address, words, count);
  else
    for (std::size_t i = 0; i < count; ++i)
      bus.template write<T>(address + i * sizeof(T), words[i]);
}

template <class T, class Bus, class Address, wait_bound Bound>
TILEHAL_INLINE constexpr wait_result poll_masked(Bus& bus, Address address, T mask, T value,
                                                 Bound bound) {
  if constexpr (std::is_same_v<Bound, attempts> &&
                requires { bus.template poll_masked<T>(address, mask, value, 1u); })
    return {bus.template poll_masked<T>(address, mask, value, bound.count)};
  else
    return wait_until(bound, [&] { return (bus.template read<T>(address) & mask) == value; });
}

template <class Bus> TILEHAL_INLINE constexpr void barrier([[maybe_unused]] Bus& bus) {
  if constexpr (requires { bus.barrier(); })
    bus.barrier();
}

}
}
