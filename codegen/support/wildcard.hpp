#pragma once

#include <tilehal/description/names.hpp>

#include <string_view>

namespace codegen {

/// Whether `pattern` matches all of `name`, in any case. `*` stands for any characters and `?` for
/// one. Brackets stand for themselves, since they are part of names such as PIN_CNF[3].
inline bool matches_wildcard(std::string_view pattern, std::string_view name) {
  using tilehal::description::detail::to_lower;
  // After a mismatch, only the latest star needs to take one more character.
  std::size_t in_pattern = 0, star = pattern.npos, star_end = 0;
  for (std::size_t in_name = 0; in_name < name.size();) {
    const bool has_more = in_pattern < pattern.size();
    if (has_more && pattern[in_pattern] == '*') {
      star = in_pattern++;
      star_end = in_name;
    } else if (has_more && (pattern[in_pattern] == '?' ||
                            to_lower(pattern[in_pattern]) == to_lower(name[in_name]))) {
      ++in_pattern;
      ++in_name;
    } else if (star != pattern.npos) {
      in_pattern = star + 1;
      in_name = ++star_end;
    } else {
      return false;
    }
  }
  return pattern.find_first_not_of('*', in_pattern) == pattern.npos;
}

}
