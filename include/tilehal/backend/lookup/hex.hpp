#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/name_text.hpp>
#include <tilehal/core/wide.hpp>

#include <cstdint>
#include <string>

namespace tilehal::inline TILEHAL_ABI {

/// `value` as "0x" and lower-case digits, padded with zeros to at least `bits` bits.
inline std::string to_hex(const register_bits& value, unsigned bits = 1) {
  std::string text = "0x";
  for (unsigned bit = max_register_bits; bit != 0;) {
    bit -= 4;
    const std::uint64_t digit = value.words[bit / 64] >> bit % 64 & 0xF;
    if (digit != 0 || bit < bits || bit == 0 || text.size() > 2)
      append_number(text, digit, 16);
  }
  return text;
}

}
