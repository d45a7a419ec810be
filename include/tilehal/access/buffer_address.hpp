#pragma once

#include <tilehal/core/value.hpp>

#include <cstddef>
#include <type_traits>

// Plain data, shared by builds with and without exceptions.
namespace tilehal {

/// Memory that a device is to reach, as `address_of` gives it. A field takes it as a value, and the
/// handle's bus decides what address is stored.
struct buffer_address {
  const volatile void* pointer;
  std::size_t bytes; ///< 0 if the size is not known
};

/// The address of `count` objects from `first` on.
template <class T>
  requires std::is_object_v<T>
[[nodiscard]] TILEHAL_INLINE constexpr buffer_address address_of(T* first, std::size_t count) {
  return {first, count * sizeof(T)};
}

/// The address of an object or an array, of the elements of a range that has `data()` and `size()`,
/// or of what a pointer points to. The memory must outlive the device's use of it, so a temporary
/// is refused unless it is a pointer or a view such as `std::span`.
template <class T> [[nodiscard]] TILEHAL_INLINE constexpr buffer_address address_of(T&& memory) {
  using type = std::remove_cvref_t<T>;
  if constexpr (std::is_pointer_v<type>) {
    return {memory, 0};
  } else {
    static_assert(
        std::is_lvalue_reference_v<T> || requires { typename type::element_type; } ||
            requires { memory.remove_prefix(0); },
        "tilehal: address_of a temporary would dangle before the device uses it");
    static_assert(
        !std::is_empty_v<type> && !requires { (memory.barrier)(); },
        "tilehal: address_of takes memory; for a register, use handle.address_of(reg)");
    if constexpr (requires { sizeof *memory.data() * memory.size(); }) {
      return {memory.data(), sizeof *memory.data() * memory.size()};
    } else {
      static_assert(
          !requires { *memory.get(); },
          "tilehal: give address_of the object, and not the smart pointer that owns it");
      return {__builtin_addressof(memory), sizeof memory};
    }
  }
}

}

namespace tilehal::inline TILEHAL_ABI {

/// What `handle.address_of(reg)` gives: a register's address, as a value for a field.
template <class T> struct register_address : checked_value<T> {};

namespace detail {

template <class T> inline constexpr bool is_address = __is_same(T, buffer_address);
template <class T> inline constexpr bool is_address<register_address<T>> = true;

/// An address, with how a field that does not start at bit 0 is to hold it.
template <class Address, bool InPlace> struct placed_address {
  Address address;
};

}

/// Stores an address in a field that holds only its upper bits, each in its own position. The call
/// fails if a bit of the address lies outside the field, as it does if a buffer is misaligned.
template <class Address>
  requires detail::is_address<Address>
[[nodiscard]] TILEHAL_INLINE constexpr detail::placed_address<Address, true>
in_place(Address address) {
  return {address};
}

/// Stores a whole address as the value of a field that does not start at bit 0.
template <class Address>
  requires detail::is_address<Address>
[[nodiscard]] TILEHAL_INLINE constexpr detail::placed_address<Address, false>
as_value(Address address) {
  return {address};
}

}
