#pragma once

#include <tilehal/ckernel/engine.hpp>
#include <tilehal/core/failure.hpp>

#include <cstdint>

// The members that an engine may lack (engine.hpp). Each function calls the member if it is there,
// and otherwise does the best that the required members allow.
namespace ckernel::inline TILEHAL_ABI::detail::optional {

TILEHAL_INLINE void move_pages(auto& target, std::uint32_t cb) {
  if constexpr (requires { target.move_pages(cb); })
    target.move_pages(cb);
}

std::uint32_t read_word(auto& target, std::uint32_t address) {
  if constexpr (requires { target.read_word(address); })
    return target.read_word(address);
  else
    tilehal::fail("read_tile_value", "this engine cannot read its memory");
}

void begin_tf32_tilize(auto& target, format_pair formats, std::uint32_t block) {
  if constexpr (requires { target.begin_tf32_tilize(formats, block); })
    target.begin_tf32_tilize(formats, block);
  else
    target.begin_tilize(formats, block);
}

std::uint32_t max_untilize_block(auto& target, format_pair formats) {
  if constexpr (requires { target.max_untilize_block(formats); })
    return target.max_untilize_block(formats);
  else
    return 0;
}

// An engine that lacks one of the next two has no largest block, so the calls never get this far.

void begin_untilize(auto& target, format_pair formats, std::uint32_t block) {
  if constexpr (requires { target.begin_untilize(formats, block); })
    target.begin_untilize(formats, block);
}

void untilize(auto& target, const untilize_job& job) {
  if constexpr (requires { target.untilize(job); })
    target.untilize(job);
}

bool can_transpose(auto& target, format_pair formats, transposition how) {
  if constexpr (requires { target.can_transpose(formats, how); })
    return target.can_transpose(formats, how);
  else
    return false;
}

/// Called only if `can_transpose`.
void begin_transpose(auto& target, format_pair formats, transposition how) {
  if constexpr (requires { target.begin_transpose(formats, how); })
    target.begin_transpose(formats, how);
}

}
