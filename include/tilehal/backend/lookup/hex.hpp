#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/wide.hpp>

#include <cstdio>
#include <string>

namespace tilehal::inline TILEHAL_ABI {

/// `value` as "0x" and lower-case digits, padded with zeros to at least `bits` bits.
inline std::string to_hex(const register_bits& value, unsigned bits = 1) {
  const unsigned digits = (bits + 3) / 4;
  std::string text = "0x";
  for (unsigned i = register_bits::word_count; i-- > 0;) {
    const bool leading = text.size() == 2;
    const unsigned wanted = digits > 16 * i ? digits - 16 * i : 0;
    char word[17];
    std::snprintf(word, sizeof word, "%.*llx",
                  leading && wanted < 16 ? static_cast<int>(wanted) : 16,
                  static_cast<unsigned long long>(value.words[i]));
    text += word;
  }
  return text;
}

}
