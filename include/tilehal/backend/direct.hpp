#pragma once

#include <tilehal/backend/mapping/exact_access.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// An address type that can hold more than this target's pointers.
template <class T>
concept beyond_pointers = std::is_integral_v<T> && sizeof(T) > sizeof(std::uintptr_t);

/// `address` as a pointer's value. Fails unless `count` words from there on are within reach.
template <class T, beyond_pointers Address>
TILEHAL_INLINE std::uintptr_t reachable(Address address, std::size_t count = 1) {
  const std::uint64_t bytes = count == 0 ? 1 : std::uint64_t{count} * sizeof(T);
  require(bytes - 1 <= UINTPTR_MAX, "direct", "the block is larger than the address space");
  require_in_range("direct: address", address, 0, UINTPTR_MAX - (bytes - 1));
  return static_cast<std::uintptr_t>(address);
}

}

/// The backend for firmware: an address is a pointer, and an access is one load or store of exactly
/// its width. Address 0 is a valid address. One that does not fit in a pointer is a failure, and is
/// never truncated.
struct direct : detail::exact_access {
  /// Handles on this bus hold a pointer, and reach it through the static members of `direct`.
  using memory = direct;

  /// The widest access that the target makes in one piece. A wider one does not compile.
  static constexpr unsigned widest_access = 8 * sizeof(std::uintptr_t);

  /// Loads the word at `address`.
  template <class T> TILEHAL_INLINE static T read(std::uintptr_t address) {
    return read_at<T, 0>(address);
  }

  /// Stores `value` at `address`.
  template <class T> TILEHAL_INLINE static void write(std::uintptr_t address, T value) {
    write_at<T, 0>(address, value);
  }

  /// Loads `count` words from `address` up, with one access each.
  template <class T>
  TILEHAL_INLINE static void read_block(std::uintptr_t address, T* words, std::size_t count) {
    detail::load_block_exactly(address, words, count);
  }

  /// Stores `count` words from `address` up, with one access each.
  template <class T>
  TILEHAL_INLINE static void write_block(std::uintptr_t address, const T* words,
                                         std::size_t count) {
    detail::store_block_exactly(address, words, count);
  }

  /// Completes every earlier access, to RAM or to a device, before any later one begins. It does
  /// not clean or invalidate caches.
  TILEHAL_INLINE static void(barrier)() {
#if defined(__x86_64__)
    __asm__ volatile("mfence" ::: "memory"); // orders streaming and write-combined stores too
#elif defined(__aarch64__) || (defined(__arm__) && (__ARM_ARCH >= 7 || __ARM_ARCH_PROFILE == 'M'))
    __asm__ volatile("dsb sy" ::: "memory");
#elif defined(__riscv)
    __asm__ volatile("fence iorw, iorw" ::: "memory");
#else
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
#endif
  }

  /// Loads the word at a 64-bit `address` on a 32-bit target. Fails if no pointer reaches it.
  template <class T, detail::beyond_pointers Address>
  TILEHAL_INLINE static T read(Address address) {
    return read<T>(detail::reachable<T>(address));
  }

  /// Stores `value` at a 64-bit `address` on a 32-bit target. Fails if no pointer reaches it.
  template <class T, detail::beyond_pointers Address>
  TILEHAL_INLINE static void write(Address address, T value) {
    write<T>(detail::reachable<T>(address), value);
  }

  /// Loads `count` words from a 64-bit `address` up. Fails unless pointers reach them all.
  template <class T, detail::beyond_pointers Address>
  TILEHAL_INLINE static void read_block(Address address, T* words, std::size_t count) {
    read_block<T>(detail::reachable<T>(address, count), words, count);
  }

  /// Stores `count` words from a 64-bit `address` up. Fails unless pointers reach them all.
  template <class T, detail::beyond_pointers Address>
  TILEHAL_INLINE static void write_block(Address address, const T* words, std::size_t count) {
    write_block<T>(detail::reachable<T>(address, count), words, count);
  }
};

}
