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

namespace detail {
template <class Bus, class T>
concept has_width = readable_bus<Bus, T> || writable_bus<Bus, T>;
}

/// A bus that a handle can be opened on: it has accesses of at least one width. A call compiles
/// only if the bus has the accesses that it needs.
template <class Bus>
concept backend = detail::has_width<Bus, std::uint32_t> || detail::has_width<Bus, std::uint8_t> ||
                  detail::has_width<Bus, std::uint16_t> || detail::has_width<Bus, std::uint64_t>;

// The optional members of a backend. register_io.hpp calls each if the bus has it, and otherwise
// does the same with single accesses.
namespace detail {

/// A bus whose addresses can be used directly as pointers. It declares this by making `memory` an
/// alias of its own type. A derived class does not qualify, so its own `read` and `write` are still
/// called.
template <class Bus>
concept identity_mapped = std::is_same_v<typename Bus::memory, std::remove_const_t<Bus>>;

/// A bus that can tell at what address a device sees a buffer.
template <class Bus>
concept addressing_bus =
    requires(Bus& bus, const volatile void* pointer) { bus.bus_address(pointer, std::size_t{}); };

template <class Bus, class T>
concept reports_errors_at = requires(Bus& bus) {
  bus.template read<T>(std::uint64_t{}).error();
} || requires(Bus& bus) { bus.template write<T>(std::uint64_t{}, T{}).error(); };

/// A bus whose accesses give a `bus_result`; see fallible.hpp.
template <class Bus>
concept fallible_bus =
    reports_errors_at<Bus, std::uint8_t> || reports_errors_at<Bus, std::uint16_t> ||
    reports_errors_at<Bus, std::uint32_t> || reports_errors_at<Bus, std::uint64_t>;

template <class Bus, class T>
concept block_reading_bus =
    requires(Bus& bus, T* words) { bus.read_block(std::uint64_t{}, words, std::size_t{}); };

template <class Bus, class T>
concept block_writing_bus =
    requires(Bus& bus, const T* words) { bus.write_block(std::uint64_t{}, words, std::size_t{}); };

/// A bus that has its own `poll_masked`. That is used only when the bound is `attempts`.
template <class Bus, class T, class Bound = attempts>
concept polling_bus =
    std::is_same_v<Bound, attempts> && requires(Bus& bus, std::uint64_t address, T bits) {
      bus.template poll_masked<T>(address, bits, bits, 1u);
    };

template <class Bus, class T>
concept masking_bus = requires(Bus& bus, std::uint64_t address, T bits) {
  bus.template write_masked<T>(address, bits, bits);
};

/// A bus that can be told which of the registers at one address its next accesses mean.
template <class Bus>
concept modal_bus = requires(Bus& bus) { bus.use_mode(std::uint32_t{}); };

// The parentheses keep out the macro `barrier()`, which many SDKs define.
template <class Bus> TILEHAL_INLINE constexpr void(barrier)([[maybe_unused]] Bus& bus) {
  if constexpr (requires { (bus.barrier)(); })
    (bus.barrier)();
}

}
}
