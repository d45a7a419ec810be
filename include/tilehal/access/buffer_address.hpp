#pragma once

#include <tilehal/core/config.hpp>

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
