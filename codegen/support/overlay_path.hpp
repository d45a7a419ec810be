#pragma once

#include <algorithm>
#include <string>
#include <string_view>

// How an overlay's path spells a part's name, for code that writes or suggests overlay lines.
namespace codegen::overlay {

/// What `check` prints in place of an access word that only the chip's manual can give. A rule that
/// still has it is refused.
inline constexpr std::string_view open_choice = "CHOOSE";

/// `name` with "{}" in place of an array's index.
inline std::string shown(std::string_view name) {
  std::string result{name};
  if (const std::size_t mark = result.find("%s"); mark != result.npos)
    result.replace(mark, 2, "{}");
  return result;
}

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
