#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// `source` without the byte-order mark that some editors put at the start of a UTF-8 file.
constexpr std::string_view without_byte_order_mark(std::string_view source) {
  return source.substr(source.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// One character of a UTF-8 text.
struct character {
  char32_t code = 0;
  std::size_t size = 0; ///< in bytes; 0 if they are not UTF-8
};

/// The character that `rest`, which is not empty, starts with.
constexpr character first_character(std::string_view rest) {
  const char32_t lead = static_cast<unsigned char>(rest[0]);
  if (lead < 0x80)
    return {lead, 1};
  const std::size_t size = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || rest.size() < size)
    return {};
  char32_t code = lead & (0x7FU >> size);
  for (std::size_t i = 1; i < size; ++i) {
    if ((rest[i] & 0xC0) != 0x80)
      return {};
    code = code << 6 | (static_cast<unsigned char>(rest[i]) & 0x3FU);
  }
  const bool overlong = code < (size == 4 ? 0x10000 : size == 3 ? 0x800 : 0x80);
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  return overlong || surrogate || code > 0x10FFFF ? character{} : character{code, size};
}

}
