#pragma once

#include <tilehal/core/access_kind.hpp>
#include <tilehal/description/text.hpp>

#include <cstddef>
#include <string_view>

// How `.regs` spells an access kind.
namespace tilehal::inline TILEHAL_ABI::description {

/// Indexed by `write_effect`. An ordinary store has no word.
inline constexpr std::string_view write_effect_words[] = {
    "", "w1c", "w1s", "w1t", "w0c", "w0s", "w0t", "wclear", "wset", "wacts", "wunknown", "suspect"};
static_assert(std::size(write_effect_words) == static_cast<std::size_t>(write_effect::suspect) + 1);

/// Indexed by `read_effect`. A plain read has no word.
inline constexpr std::string_view read_effect_words[] = {"",        "rclear",    "rset",
                                                         "rmodify", "rexternal", "rsuspect"};
static_assert(std::size(read_effect_words) == static_cast<std::size_t>(read_effect::suspect) + 1);

/// Indexed by `alias_kind`: the word before the name of the register that is acted on.
inline constexpr std::string_view acts_words[] = {"", "sets", "clears", "toggles"};

/// The words for `access`, with spaces between them: "rw", "w1c", "ro rclear". They leave out
/// `singlepulse`.
constexpr text access_words(access_kind access) {
  text result;
  const auto add = [&](std::string_view word) {
    if (!word.empty())
      result << (result.view().empty() ? "" : " ") << word;
  };
  if (!access.writable || !access.readable || access.on_write == write_effect::stores)
    add(!access.writable ? "ro" : !access.readable ? "wo" : "rw");
  add(write_effect_words[static_cast<std::size_t>(access.on_write)]);
  add(read_effect_words[static_cast<std::size_t>(access.on_read)]);
  add(access.once ? "once" : "");
  return result;
}

}
