#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace codegen {

/// How many bytes the first character of `text` has, if it is safe to print. 0 for a byte that is
/// not UTF-8, a control character, a line separator, or a mark that reorders the text around it.
inline std::size_t printable_length(std::string_view text) {
  const auto byte = [&](std::size_t at) -> char32_t {
    return at < text.size() ? static_cast<unsigned char>(text[at]) : 0;
  };
  if (byte(0) < 0x80)
    return byte(0) >= 0x20 && byte(0) != 0x7f ? 1 : 0;
  if (byte(0) < 0xc0 || byte(0) > 0xf4)
    return 0;
  const std::size_t length = byte(0) < 0xe0 ? 2 : byte(0) < 0xf0 ? 3 : 4;
  char32_t code = byte(0) & (0x7fu >> length);
  for (std::size_t at = 1; at < length; ++at) {
    if ((byte(at) & 0xc0) != 0x80)
      return 0;
    code = code << 6 | (byte(at) & 0x3f);
  }
  const auto within = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  // A code below `least` is an overlong form or, with two bytes, may be a C1 control character.
  const char32_t least = length == 2 ? 0xa0 : length == 3 ? 0x800 : 0x10000;
  const bool reorders =
      code == 0x61c || within(0x200e, 0x200f) || within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return within(least, 0x10ffff) && !within(0xd800, 0xdfff) && !reorders ? length : 0;
}

/// `text` with `\xNN` in place of each byte that `printable_length` refuses, so that a name from a
/// file can neither split a row nor control a terminal.
inline std::string printable(std::string_view text) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string result;
  result.reserve(text.size());
  while (!text.empty()) {
    const std::size_t length = printable_length(text);
    const auto first = static_cast<unsigned char>(text.front());
    if (length == 0)
      result.append({'\\', 'x', digits[first / 16], digits[first % 16]});
    else
      result.append(text.substr(0, length));
    text.remove_prefix(length == 0 ? 1 : length);
  }
  return result;
}

}
