#pragma once

#include <tilehal/description/text.hpp>

#include <cstddef>
#include <string_view>

// Text that was copied from a web page has typographic spaces, and may not be UTF-8.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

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

/// Whether `code` is a no-break, typographic or zero-width space, or a byte-order mark.
constexpr bool is_odd_space(char32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200B) || code == 0x202F || code == 0x205F ||
         code == 0x2060 || code == 0x3000 || code == 0xFEFF;
}

struct plain_text {
  text characters{};
  bool was_utf8 = true;
};

/// `given` with an ordinary space for each odd one, and U+FFFD for each byte that is not UTF-8.
constexpr plain_text with_plain_spaces(std::string_view given) {
  plain_text result;
  while (!given.empty()) {
    const character next = first_character(given);
    const bool latin1_space = given[0] == '\xA0';
    if (latin1_space || is_odd_space(next.code)) {
      result.characters << ' ';
    } else if (next.size == 0) {
      result.characters << "\xEF\xBF\xBD";
      result.was_utf8 = false;
    } else {
      result.characters << given.substr(0, next.size);
    }
    given.remove_prefix(next.size == 0 ? 1 : next.size);
  }
  return result;
}

}
