#pragma once

#include "overlay/path.hpp"

#include <algorithm>
#include <string>
#include <string_view>

namespace codegen::overlay {

/// `name` as one step of a path, for an overlay line that the user can paste. A `?` stands for each
/// byte that a path without quotes cannot hold.
inline std::string path_step(std::string_view name) {
  std::string result{name};
  const auto needs_quotes = [](char each) {
    return each <= ' ' || each > '~' ||
           std::string_view{"#\"\\.|{}*"}.find(each) != std::string_view::npos;
  };
  std::ranges::replace_if(result, needs_quotes, '?');
  return shown(result);
}

}
