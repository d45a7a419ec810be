#pragma once

#include <tilehal/description/text.hpp>
#include <tilehal/description/utf8.hpp>

#include <string_view>

// Text that was copied from a web page has typographic spaces, and may not be UTF-8.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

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
