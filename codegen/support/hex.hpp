#pragma once

#include <tilehal/core/wide.hpp>

#include <fmt/core.h>

#include <string>

namespace codegen {

/// `value` as "0x" and lower-case digits, with zeros in front to make `digits` of them.
inline std::string hex_text(const tilehal::register_bits& value, unsigned digits = 1) {
  unsigned top = tilehal::register_bits::word_count - 1;
  while (top != 0 && value.words[top] == 0)
    --top;
  std::string text =
      fmt::format("0x{:0{}x}", value.words[top], digits > 16 * top ? digits - 16 * top : 1);
  while (top-- != 0)
    text += fmt::format("{:016x}", value.words[top]);
  return text;
}

}
