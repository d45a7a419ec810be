#pragma once

#include <tilehal/core/integer.hpp>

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

  /// Counts one failed test of the condition. Returns true if that was the last one allowed.
  TILEHAL_INLINE constexpr bool expired() {
    if (count <= 1)
      return true;
    --count;
    return false;
  }
};

/// The type of `forever`.
struct no_bound {
  /// Always false, so the wait goes on.
  TILEHAL_INLINE static constexpr bool expired() { return false; }
};

/// A bound that never expires, so a wait with it has no result to check.
inline constexpr no_bound forever{};

/// Whether a wait saw its condition before its bound ran out.
struct [[nodiscard]] wait_result {
  bool met; ///< whether the condition was seen

  TILEHAL_INLINE constexpr explicit operator bool() const { return met; }

  /// Whether the bound expired before the condition held.
  [[nodiscard]] constexpr bool timed_out() const { return !met; }
};

namespace detail {

/// What a wait with `forever` gives. It is always met, so the compiler lets a caller ignore it.
struct endless_wait : wait_result {};

template <class Bound>
using result_of_wait = if_t<std::is_same_v<Bound, no_bound>, endless_wait, wait_result>;

}

/// Calls `condition()` until it holds or `bound` expires.
template <wait_bound Bound, class Condition>
  requires std::is_invocable_r_v<bool, Condition&>
TILEHAL_INLINE constexpr detail::result_of_wait<Bound> wait_until(Bound bound,
                                                                  Condition condition) {
  while (!condition())
    if (bound.expired())
      return {wait_result{false}};
  return {wait_result{true}};
}

}
