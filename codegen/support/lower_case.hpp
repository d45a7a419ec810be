#pragma once

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <string>
#include <string_view>

namespace codegen {

/// `text` with its ASCII letters in lower case.
inline std::string lower_case(std::string_view text) {
  std::string lowered{text};
  std::ranges::transform(lowered, lowered.begin(), tilehal::description::detail::to_lower);
  return lowered;
}

/// `word` in lower case, with no hyphens, underscores or spaces.
inline std::string keyword_letters(std::string_view word) {
  std::string letters = lower_case(word);
  std::erase_if(letters, [](char each) { return each == '-' || each == '_' || each == ' '; });
  return letters;
}

/// Whether two keywords are the same apart from case, hyphens, underscores and spaces.
inline bool same_keyword(std::string_view a, std::string_view b) {
  return keyword_letters(a) == keyword_letters(b);
}

}
