#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/error.hpp>
#include <tilehal/core/integer.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

// Firmware that is short of flash defines TILEHAL_NO_FAILURE_TEXT. Every check still runs, but all
// failures report the same text. The macro changes nothing where exceptions exist.
#if defined(TILEHAL_NO_FAILURE_TEXT) && !defined(__cpp_exceptions)
#define TILEHAL_FAILURE_PATH TILEHAL_INLINE
inline constexpr bool failure_texts = false;
#else
#define TILEHAL_FAILURE_PATH TILEHAL_COLD
/// Whether a failure says what failed.
inline constexpr bool failure_texts = true;
#endif

namespace detail {

[[noreturn]] TILEHAL_INLINE void raise(const failure& cause) {
#if defined(__cpp_exceptions)
  throw error{cause};
#else
  if (failure_state::handler != nullptr)
    failure_state::handler(cause);
  __builtin_trap();
#endif
}

[[noreturn]] TILEHAL_COLD void fail_without_text() {
  static constexpr failure cause{"tilehal", "a check failed"};
  raise(cause);
}

}

/// Ends the current call: throws `error` where exceptions exist, and otherwise calls the handler.
/// In a constant expression, reaching any `fail` is a compile error.
[[noreturn]] TILEHAL_FAILURE_PATH void fail(const failure& cause) {
  if constexpr (failure_texts)
    detail::raise(cause);
  else
    detail::fail_without_text();
}

/// Fails with the text "subject: problem".
[[noreturn]] TILEHAL_FAILURE_PATH void fail(const char* subject, const char* problem) {
  if constexpr (failure_texts)
    fail(failure{subject, problem, 0, false, 0, 0});
  else
    detail::fail_without_text();
}

/// Fails with the text "subject = value is outside minimum..maximum".
template <integer T, integer Minimum, integer Maximum>
[[noreturn]] TILEHAL_FAILURE_PATH void fail_out_of_range(const char* subject, T value,
                                                         Minimum minimum, Maximum maximum) {
  if constexpr (failure_texts) {
    const bool negative = detail::is_negative(value);
    const auto low_word = static_cast<std::uint64_t>(+static_cast<detail::number_t<T>>(value));
    if (!detail::in_range(value, INT64_MIN, UINT64_MAX))
      fail(subject, "the value is wider than 64 bits");
    fail(failure{subject, nullptr, negative ? 0 - low_word : low_word, negative,
                 static_cast<std::int64_t>(minimum), static_cast<std::uint64_t>(maximum)});
  } else {
    detail::fail_without_text();
  }
}

#undef TILEHAL_FAILURE_PATH

/// Fails unless `minimum <= value <= maximum`. The maximum must not be negative.
template <integer T, integer Minimum, integer Maximum>
TILEHAL_INLINE constexpr void require_in_range(const char* subject, T value, Minimum minimum,
                                               Maximum maximum) {
  if (!detail::in_range(value, static_cast<std::int64_t>(minimum),
                        static_cast<std::uint64_t>(maximum))) [[unlikely]]
    fail_out_of_range(subject, value, minimum, maximum);
}

/// Fails unless `condition` holds.
TILEHAL_INLINE constexpr void require(bool condition, const char* subject, const char* problem) {
  if (!condition) [[unlikely]]
    fail(subject, problem);
}

}
