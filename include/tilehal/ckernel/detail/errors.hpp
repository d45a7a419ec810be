#pragma once

#include <tilehal/ckernel/detail/circular_buffer.hpp>
#include <tilehal/ckernel/detail/kernel_state.hpp>
#include <tilehal/ckernel/detail/message.hpp>
#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>
#include <tilehal/tile/format.hpp>

#include <cstdint>

namespace ckernel::inline TILEHAL_ABI::detail {

/// How a call's errors name its arguments.
struct argument_names {
  const char* input;
  const char* output;
  const char* formats;
  const char* block = nullptr;
  const char* capacity = nullptr;
};

/// Fails, and lists the outputs that `converts(formats)` accepts for this input.
template <class Converts>
[[noreturn]] TILEHAL_COLD void fail_conversion(const char* subject, format_pair formats,
                                               Converts converts) {
  message text;
  text << "the engine cannot turn " << formats.input << " into " << formats.output << "; from "
       << formats.input << " it gives";
  bool any = false;
  for (const data_format output : tilehal::data_formats) {
    if (converts(format_pair{formats.input, output})) {
      text << (any ? ", " : " ") << output;
      any = true;
    }
  }
  tilehal::fail(subject, (text << (any ? "" : " nothing")).c_str());
}

/// The engine's largest block for `formats`. Fails if it cannot convert them.
template <class Engine>
std::uint32_t require_conversion(const char* subject, Engine& engine, format_pair formats) {
  const std::uint32_t largest = engine.max_block(formats);
  require_or(largest != 0, [&] {
    fail_conversion(subject, formats, [&](format_pair f) { return engine.max_block(f) != 0; });
  });
  return largest;
}

[[noreturn]] TILEHAL_COLD void fail_format(const char* subject, data_format found,
                                           data_format expected) {
  message text;
  text << "the buffer holds " << found << ", but the init in force is for " << expected;
  tilehal::fail(subject, text.c_str());
}

/// Fails unless a buffer has the format that the hardware was set up for.
TILEHAL_INLINE void require_format(const char* subject, data_format found, data_format expected) {
  require_or(found == expected, [&] { fail_format(subject, found, expected); });
}

[[noreturn]] TILEHAL_COLD void fail_alignment(const char* subject, std::uint32_t value,
                                              std::uint32_t alignment) {
  message text;
  text << value << " is misaligned: the engine needs a multiple of " << alignment;
  tilehal::fail(subject, text.c_str());
}

TILEHAL_INLINE void require_aligned(const char* subject, std::uint32_t value,
                                    std::uint32_t alignment) {
  require_or(value % alignment == 0, [&] { fail_alignment(subject, value, alignment); });
}

/// For a buffer that a call names but does not use.
TILEHAL_INLINE void require_buffer_id(const char* subject, std::uint32_t cb) {
  tilehal::require_in_range(subject, cb, 0, buffer_count - 1);
}

TILEHAL_INLINE void require_rows(const char* subject, const circular_buffer& output) {
  tilehal::require(!tilehal::is_block_float(output.format), subject,
                   "a format with shared exponents exists only as tiles");
}

TILEHAL_INLINE void require_whole_tiles(const char* subject, const circular_buffer& buffer) {
  tilehal::require(buffer.face_shape == 0, subject,
                   "its tiles are smaller than 32 by 32, which only pooling takes");
}

TILEHAL_INLINE void require_apart(const char* subject, const circular_buffer& input,
                                  const circular_buffer& output) {
  tilehal::require(!input.overlaps(output), subject, "the buffers overlap, and must share no byte");
}

}
