#pragma once

#include <tilehal/core/config.hpp>

#include <cstddef>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

namespace detail {

constexpr char to_lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

}

/// Whether two names differ at most in the case of their ASCII letters.
constexpr bool equal_ignoring_case(std::string_view a, std::string_view b) {
  bool equal = a.size() == b.size();
  for (std::size_t i = 0; equal && i < a.size(); ++i)
    equal = detail::to_lower(a[i]) == detail::to_lower(b[i]);
  return equal;
}

}
