#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <utility>

namespace codegen {

/// Whether `each` is a space, a tab or part of a line break.
constexpr bool is_white_space(char each) {
  return each == ' ' || each == '\n' || each == '\t' || each == '\r';
}

/// `text` without the white space at its ends.
constexpr std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_white_space(text.front()))
    text.remove_prefix(1);
  while (!text.empty() && is_white_space(text.back()))
    text.remove_suffix(1);
  return text;
}

/// `text` with a space in place of each tab and line break.
inline std::string on_one_line(std::string_view text) {
  std::string line{text};
  std::ranges::replace_if(line, is_white_space, ' ');
  return line;
}

/// Copies `raw` to `first`, trimmed, with each run of white space made one space. There must be
/// room for all of `raw`. Returns the size of the copy.
inline std::size_t copy_collapsed(std::string_view raw, char* first) {
  char* to = first;
  bool gap = false;
  for (const char letter : raw) {
    if (is_white_space(letter)) {
      gap = to != first;
      continue;
    }
    if (std::exchange(gap, false))
      *to++ = ' ';
    *to++ = letter;
  }
  return static_cast<std::size_t>(to - first);
}

/// Appends `raw` to `out`, trimmed, with each run of white space made one space.
inline void append_collapsed(std::string& out, std::string_view raw) {
  const std::size_t start = out.size();
  out.resize(start + raw.size());
  out.resize(start + copy_collapsed(raw, out.data() + start));
}

}
