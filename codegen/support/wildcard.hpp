#pragma once

#include <fnmatch.h>

#include <string>
#include <string_view>

namespace codegen {

/// Whether `pattern` matches all of `name`, in any case. `*` stands for any characters and `?` for
/// one. Brackets stand for themselves, since they are part of names such as PIN_CNF[3].
inline bool matches_wildcard(std::string_view pattern, std::string_view name) {
  std::string escaped;
  for (const char each : pattern)
    escaped.append(each == '[' || each == '\\' ? "\\" : "") += each;
  return fnmatch(escaped.c_str(), std::string{name}.c_str(), FNM_CASEFOLD) == 0;
}

}
