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

/// Appends `raw` to `out`, trimmed, with each run of white space made one space.
inline void append_collapsed(std::string& out, std::string_view raw) {
  const std::size_t start = out.size();
  out.resize(start + raw.size());
  char *const first = out.data() + start, *to = first;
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
  out.resize(start + static_cast<std::size_t>(to - first));
}

}
