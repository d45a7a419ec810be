#pragma once

#include <cstddef>
#include <cstdint>
#include <new> // the cheapest standard header that must define std::exception

// Nothing here depends on whether exceptions are enabled, so builds with and without them share it.
namespace tilehal {

/// What a failed run-time check found. The strings live at least until the handler returns.
struct failure {
  const char* subject;           ///< what failed: "DMA_BD4_2D_Y.Y_Wrap", or "tilize_block: icb"
  const char* problem = nullptr; ///< the cause; null if a value was outside `minimum..maximum`
  std::uint64_t magnitude = 0;   ///< the value, without its sign
  bool negative = false;         ///< whether the value was below 0
  std::int64_t minimum = 0;      ///< the least value that was allowed
  std::uint64_t maximum = 0;     ///< the greatest value that was allowed
};

/// Writes `cause` as one line of text into `buffer`, cut to `size` bytes with its terminator.
inline void describe(const failure& cause, char* buffer, std::size_t size) {
  if (cause.problem != nullptr) {
    __builtin_snprintf(buffer, size, "%s: %s", cause.subject, cause.problem);
    return;
  }
  __builtin_snprintf(buffer, size, "%s = %s%llu is outside %lld..%llu", cause.subject,
                     cause.negative ? "-" : "", static_cast<unsigned long long>(cause.magnitude),
                     static_cast<long long>(cause.minimum),
                     static_cast<unsigned long long>(cause.maximum));
}

/// Thrown by a failed run-time check where exceptions exist. It owns its text without a heap.
class error : public std::exception {
public:
  explicit error(const failure& cause) { describe(cause, text_, sizeof text_); }

  /// The failure as one line of text, which names what failed and why.
  [[nodiscard]] const char* what() const noexcept override { return text_; }

private:
  char text_[768];
};

/// Receives a failure in a build without exceptions. If it returns, the program traps.
using failure_handler = void (*)(const failure&);

namespace failure_state {
/// The handler that is installed, or null. Use `set_failure_handler` to change it.
inline constinit failure_handler handler = nullptr;
}

/// Installs `handler` for code built without exceptions, and returns the previous one. With no
/// handler, a failure traps.
inline failure_handler set_failure_handler(failure_handler handler) {
  const failure_handler before = failure_state::handler;
  failure_state::handler = handler;
  return before;
}

}
