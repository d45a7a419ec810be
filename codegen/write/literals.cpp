#include "write/literals.hpp"

#include "support/printable.hpp"

#include <fmt/compile.h>
#include <fmt/format.h>

namespace codegen {

namespace {

/// How many characters from `text[at]` on can be copied as they are into a comment or a literal:
/// printable ASCII with nothing that escapes, and with single spaces between the words.
std::size_t plain_run(std::string_view text, std::size_t at) {
  const auto is_plain = [&](std::size_t i) {
    return i < text.size() && text[i] > ' ' && text[i] < '\x7F' && text[i] != '"' &&
           text[i] != '\\' && text[i] != '?' && text[i] != '/';
  };
  std::size_t end = at;
  while (is_plain(end) || (end != at && is_plain(end + 1) && text[end] == ' '))
    ++end;
  return end - at;
}

}

std::string string_literal(std::string_view text) {
  std::string out{'"'};
  out.reserve(text.size() + 8);
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (const std::size_t run = plain_run(text, i); run != 0) {
      out += text.substr(i, run);
      i += run - 1;
      continue;
    }
    const char each = text[i];
    const auto code = static_cast<unsigned char>(each);
    if (each == '\0' && (i + 1 == text.size() || text[i + 1] < '0' || text[i + 1] > '7'))
      out += "\\0";
    else if (each == '"' || each == '\\' || each == '?')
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
    if (const std::size_t run = plain_run(text, i); run != 0) {
      out += text.substr(i, run);
      i += run;
      continue;
    }
    const auto code = static_cast<unsigned char>(text[i]);
    const bool is_space = code == ' ' || text.substr(i).starts_with("\u00A0");
    const std::size_t length = is_space ? 0 : printable_length(text.substr(i));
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
  return value < 10 ? std::string(1, static_cast<char>('0' + value))
                    : fmt::format(FMT_COMPILE("0x{:x}"), value);
}

}
