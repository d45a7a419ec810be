#include "support/printable.hpp"

#include <utf8.h>

namespace codegen {

std::size_t printable_length(std::string_view text) {
  if (text.empty())
    return 0;
  if (const auto first = static_cast<unsigned char>(text.front()); first < 0x80)
    return first >= 0x20 && first != 0x7f ? 1 : 0;
  const std::string_view start = text.substr(0, 4);
  if (utf8::find_invalid(start.begin(), start.end()) == start.begin())
    return 0;
  auto next = start.begin();
  const char32_t code = utf8::unchecked::next(next);
  const auto within = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  const bool reorders =
      code == 0x61c || within(0x200e, 0x200f) || within(0x2028, 0x202e) || within(0x2066, 0x2069);
  return within(0x80, 0x9f) || reorders ? 0 : static_cast<std::size_t>(next - start.begin());
}

std::string printable(std::string_view text) {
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
