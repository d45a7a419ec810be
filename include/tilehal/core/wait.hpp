#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// The limit of a wait. A wait calls `expired()` each time that its condition does not hold, so it
/// always tests the condition at least once.
template <class T>
concept wait_bound = std::is_copy_constructible_v<T> && requires(T& bound) {
  requires std::is_same_v<decltype(bound.expired()), bool>;
};

/// Limits a wait to `count` tests of its condition.
struct attempts {
  std::uint32_t count;

  TILEHAL_INLINE constexpr bool expired() {
    if (count <= 1)
      return true;
    --count;
    return false;
  }
};

/// Whether a wait saw its condition before its bound ran out.
struct [[nodiscard]] wait_result {
  bool met;

  TILEHAL_INLINE constexpr explicit operator bool() const { return met; }
  [[nodiscard]] constexpr bool timed_out() const { return !met; }
};

/// Calls `condition()` until it holds or `bound` expires.
template <wait_bound Bound, class Condition>
  requires std::is_invocable_r_v<bool, Condition&>
TILEHAL_INLINE constexpr wait_result wait_until(Bound bound, Condition condition) {
  while (!condition())
    if (bound.expired())
      return {false};
  return {true};
}

}
