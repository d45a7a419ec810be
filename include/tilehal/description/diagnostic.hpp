#pragma once

#include <tilehal/description/text.hpp>

#include <cstdint>
#include <string_view>

namespace tilehal::inline TILEHAL_ABI::description {

/// A position in a source file. Lines and columns count from 1; 0 means unknown.
struct location {
  std::string_view file{};
  std::uint32_t line = 0;
  std::uint32_t column = 0;
};

enum class severity : std::uint8_t { note, warning, error };

/// One thing wrong with, or worth saying about, a description.
struct diagnostic {
  severity level = severity::error;
  std::string_view kind; ///< a stable literal such as "field-overlap", for tests and summaries
  location where{};
  text message{};
};

using diagnostics = vector<diagnostic>;

/// The first error in `found`, or null.
constexpr const diagnostic* first_error(const diagnostics& found) {
  for (const diagnostic& each : found)
    if (each.level == severity::error)
      return &each;
  return nullptr;
}

}
