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

}
