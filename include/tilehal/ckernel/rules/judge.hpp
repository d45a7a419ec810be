#pragma once

#include <tilehal/ckernel/detail/kernel_state.hpp>
#include <tilehal/ckernel/detail/watcher.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdarg>
#include <cstdint>
#include <cstdio>
#include <cstring>

namespace ckernel::inline TILEHAL_ABI::detail {

/// The name of a call's file, without its folders.
inline const char* file_name(const kernel_call& call) {
  const char* slash = std::strrchr(call.file, '/');
  return slash != nullptr ? slash + 1 : call.file;
}

/// A call in the words of a message: "tilize_init at kernel.cpp:12".
struct cited {
  explicit cited(const kernel_call& call) {
    std::snprintf(text, sizeof text, "%.48s at %.80s:%u", call.name, file_name(call), call.line);
  }

  char text[148];
};

/// A number of things in the words of a message: "1 page", "2 pages".
struct counted {
  counted(std::uint64_t count, const char* thing) {
    std::snprintf(text, sizeof text, "%llu %.8s%s", static_cast<unsigned long long>(count), thing,
                  count == 1 ? "" : "s");
  }

  char text[32];
};

/// What all the rules share: the call that is being judged, the buffers, and the way to fail.
class judge {
public:
  kernel_call call;

  explicit judge(kernel_state& kernel) : kernel_{kernel} {}

  /// Buffer `cb`, of which the rules use only the shape and how full it is.
  [[nodiscard]] const circular_buffer& buffer(std::uint32_t cb) const {
    return kernel_.buffer(call.name, cb);
  }

  /// How many pages of `cb` it takes to hold `bytes`.
  [[nodiscard]] std::uint64_t pages_in(std::uint32_t cb, std::uint64_t bytes) const {
    const std::uint32_t page = buffer(cb).page_bytes;
    return (bytes + page - 1) / page;
  }

  /// Whether there is a buffer `cb`. Some calls name one that they do not use.
  [[nodiscard]] bool has_buffer(std::uint32_t cb) const {
    return cb < buffer_count && kernel_.buffers[cb].size != 0;
  }

  /// Fails the call. The text says what is wrong, what to do, and what a card would do.
  [[noreturn, gnu::cold, gnu::noinline, gnu::format(printf, 2, 3)]] void refuse(const char* format,
                                                                                ...) const {
    char problem[600];
    std::va_list arguments;
    va_start(arguments, format);
    std::vsnprintf(problem, sizeof problem, format, arguments);
    va_end(arguments);
    tilehal::fail(call.name, problem);
  }

private:
  kernel_state& kernel_;
};

}
