#include "write/cpp/literals.hpp"

#include <fmt/core.h>

namespace codegen {
namespace {

/// The length of the UTF-8 character that starts `text`; 0 if it is malformed, or is a control or
/// direction mark, which would make a comment look other than it is.
std::size_t harmless_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const std::size_t length = lead >= 0xF5   ? 0
                             : lead >= 0xF0 ? 4
                             : lead >= 0xE0 ? 3
                             : lead >= 0xC2 ? 2
                                            : 0;
  if (length == 0 || text.size() < length)
    return 0;
  char32_t code = lead & (0x7Fu >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80)
      return 0;
    code = code << 6 | (static_cast<char32_t>(text[i]) & 0x3F);
  }
  const char32_t lowest = length == 2 ? 0xA1 : length == 3 ? 0x800 : 0x10000;
  const bool marks = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
  return code < lowest || code > 0x10FFFF || (code >= 0xD800 && code <= 0xDFFF) || marks ? 0
                                                                                         : length;
}

}

std::string string_literal(std::string_view text) {
  std::string out{'"'};
  for (const char each : text) {
    const auto code = static_cast<unsigned char>(each);
    if (each == '"' || each == '\\' || each == '?')
      out.append({'\\', each});
    else if (code < 0x20 || code >= 0x7F)
      out += fmt::format("\\{:03o}", code);
    else
      out += each;
  }
  return out += '"';
}

std::string comment_text(std::string_view text) {
  std::string out;
  out.reserve(text.size());
  for (std::size_t i = 0; i < text.size();) {
    const auto code = static_cast<unsigned char>(text[i]);
    const std::size_t length =
        code >= 0x80 ? harmless_character(text.substr(i)) : code > ' ' && code != 0x7F;
    if (length == 0) {
      if (!out.empty() && out.back() != ' ')
        out += ' ';
      ++i;
      continue;
    }
    // A backslash, or the trigraph for one, would join the next line to the comment.
    if (code == '/' && out.ends_with("??"))
      out += ' ';
    if (length == 1)
      out += text[i];
    else
      out += text.substr(i, length);
    i += length;
  }
  if (out.ends_with(' '))
    out.pop_back();
  return out;
}

void append_comment(std::string& out, std::string_view indent, std::string_view text) {
  const std::size_t room = 95 - indent.size();
  while (!text.empty()) {
    std::size_t end = text.size() <= room ? text.size() : text.rfind(' ', room);
    if (end == text.npos)
      end = std::min(text.find(' '), text.size());
    out.append(indent).append("/// ").append(text.substr(0, end));
    out += out.back() == '\\' ? ".\n" : "\n";
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

std::string number_literal(std::uint64_t value) {
  return value < 10 ? std::string(1, static_cast<char>('0' + value)) : fmt::format("{:#x}", value);
}

}
