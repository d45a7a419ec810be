#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/integer.hpp>

#include <type_traits>

// `checked` and `masked` say how to treat a value, an index or a tile that is known only at run
// time.
namespace tilehal::inline TILEHAL_ABI {

/// A run-time value that is to be checked where it is used, as `checked` gives it.
template <class T> struct checked_value {
  T value;

  /// Converts to a target such as a tile, which is an aggregate and so has no constructors.
  template <class Target>
    requires requires(checked_value given) { Target::from_checked(given); }
  TILEHAL_INLINE constexpr operator Target() const {
    return Target::from_checked(*this);
  }
};

/// A run-time value that is to be cut or wrapped to fit, as `masked` gives it.
template <class T> struct masked_value {
  T value;

  template <class Target>
    requires requires(masked_value given) { Target::from_masked(given); }
  TILEHAL_INLINE constexpr operator Target() const {
    return Target::from_masked(*this);
  }
};

/// A real quantity, and not its encoding, as `actual` gives it.
template <class T> struct actual_value {
  T value;
};

namespace detail {

template <class T> struct unwrapping {
  using type = T;
};
template <ranged_number T> struct unwrapping<T> {
  using type = typename T::value_type;
};

/// The `value_type` of a ranged number. For any other type, that type.
template <class T> using unwrapped = typename unwrapping<T>::type;

}

/// Asks for a run-time check: the call fails, before it touches the bus, unless `value` fits.
template <class T>
  requires std::is_trivially_copyable_v<T>
[[nodiscard]] TILEHAL_INLINE constexpr checked_value<detail::unwrapped<T>> checked(T value) {
  return {static_cast<detail::unwrapped<T>>(value)};
}

/// Asks for no check: a value is cut to its field's bits, and an index or a tile wraps around.
template <class T>
  requires std::is_trivially_copyable_v<T>
[[nodiscard]] TILEHAL_INLINE constexpr masked_value<detail::unwrapped<T>> masked(T value) {
  return {static_cast<detail::unwrapped<T>>(value)};
}

/// Marks a value as the real quantity, such as a length, and not its encoding. A minus-one field
/// stores `value - 1`, and any other field stores `value`. `read(actual(field))` adds the 1 back.
template <class T>
  requires std::is_trivially_copyable_v<T>
[[nodiscard]] TILEHAL_INLINE constexpr actual_value<T> actual(T value) {
  return {value};
}

/// Marks a checked value as the real quantity, and not its encoding. It means `checked(actual(n))`.
template <class T>
[[nodiscard]] TILEHAL_INLINE constexpr checked_value<actual_value<T>>
actual(checked_value<T> given) {
  return {{given.value}};
}

/// Marks a masked value as the real quantity, and not its encoding. It means `masked(actual(n))`.
template <class T>
[[nodiscard]] TILEHAL_INLINE constexpr masked_value<actual_value<T>> actual(masked_value<T> given) {
  return {{given.value}};
}

}
