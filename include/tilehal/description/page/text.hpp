#pragma once

#include <tilehal/core/wide.hpp>
#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>
#include <tilehal/description/page/characters.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <utility>

// A saved page as lines and cells. The loops use raw pointers, which the compiler evaluates several
// times faster than the members of `string_view`.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_word(char c) { return is_lower(c) || is_upper(c) || is_digit(c) || c == '_'; }
constexpr char lowered(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

/// Whether `word`, in any case, is among `words`.
constexpr bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  for (const std::string_view each : words)
    if (equal_ignoring_case(word, each))
      return true;
  return false;
}

/// Whether `c` may separate two cells.
constexpr bool is_gap(char c) { return c == ' ' || c == '|' || c == '\t'; }

constexpr std::string_view between(const char* from, const char* to) {
  return {from, static_cast<std::size_t>(to - from)};
}

/// `cell` without the gaps around it.
constexpr std::string_view trimmed(std::string_view cell) {
  const char *from = cell.data(), *to = from + cell.size();
  while (from != to && is_gap(*from))
    ++from;
  while (from != to && is_gap(to[-1]))
    --to;
  return between(from, to);
}

/// If `rest` starts with `word`, drops it and the gap after it.
constexpr bool take(std::string_view& rest, std::string_view word) {
  const char *at = rest.data(), *end = at + rest.size();
  for (const char *wanted = word.data(), *last = wanted + word.size(); wanted != last;
       ++wanted, ++at)
    if (at == end || *at != *wanted)
      return false;
  while (at != end && is_gap(*at))
    ++at;
  rest = between(at, end);
  return true;
}

/// What follows the first `word` in `line`; a view with null data if there is none.
constexpr std::string_view after(std::string_view line, std::string_view word) {
  const char first = word[0];
  for (const char *at = line.data(), *end = at + line.size(); at != end; ++at)
    if (*at == first)
      if (std::string_view rest = between(at, end); take(rest, word))
        return rest;
  return {};
}

/// Drops a leading "0x" from `digits`, and returns their base.
constexpr unsigned take_base(std::string_view& digits) {
  if (digits.size() < 3 || digits[0] != '0' || lowered(digits[1]) != 'x')
    return 10;
  digits.remove_prefix(2);
  return 16;
}

/// Reads a cell that is one number.
constexpr bool read_cell_number(std::string_view cell, register_bits& value) {
  const auto pattern = parse_pattern(cell);
  if (pattern)
    value = pattern->value;
  return pattern && fits(pattern->dont_care, 0);
}

/// A position in a page, and the reading that is being built from it.
struct cursor {
  const char* at;
  const char* end;
  std::string_view file;
  reading& out;
  std::uint32_t next_line = 1;              ///< the number of the line that starts at `at`
  std::uint32_t number = 0;                 ///< the number of `line`
  std::string_view line{};                  ///< with plain spaces, and no gaps around it
  severity encoding_level = severity::note; ///< for a line that is not UTF-8

  /// Moves to the next line that is neither blank nor a table's rule. At the end of the page it
  /// returns false, and `line` is empty.
  constexpr bool advance() {
    for (line = {}; at != end && line.empty();) {
      const char* const from = at;
      const char* to = at;
      bool plain = true, rule = true;
      for (const char* const stop = end; to != stop && *to != '\n' && *to != '\r'; ++to) {
        plain = plain && (*to & 0x80) == 0;
        rule = rule && (*to == '-' || *to == ':' || is_gap(*to));
      }
      const std::uint32_t current = next_line;
      pass_line_end(to);
      if (rule)
        continue;
      const std::string_view whole = plain ? between(from, to) : tidied(between(from, to), current);
      line = trimmed(whole);
      number = line.empty() ? number : current;
    }
    return !line.empty();
  }

  /// Moves past the line end at `from`.
  constexpr void pass_line_end(const char* from) {
    at = from == end ? end : from + 1;
    if (at != end && *from == '\r' && *at == '\n')
      ++at;
    ++next_line;
  }

  /// Whether the text stops within `line`, with no line end.
  [[nodiscard]] constexpr bool stops_within_line() const {
    return at == end && end[-1] != '\n' && end[-1] != '\r' && number + 1 == next_line;
  }

  [[nodiscard]] constexpr location here() const { return {file, number == 0 ? 1 : number, 1}; }

  /// Reports an error, and returns false.
  constexpr bool fail_at(location where, std::string_view kind, text message) {
    out.found.push_back({severity::error, kind, where, std::move(message)});
    return false;
  }
  constexpr bool fail(std::string_view kind, text message) {
    return fail_at(here(), kind, std::move(message));
  }
  constexpr bool cut_short(std::string_view how) {
    return fail("page-cut-short", text{"the page is cut short: ", how});
  }

private:
  constexpr std::string_view tidied(std::string_view given, std::uint32_t its_number) {
    plain_text plain = with_plain_spaces(given);
    if (!plain.was_utf8)
      out.found.push_back({encoding_level,
                           "encoding",
                           {file, its_number, 1},
                           text{"this line has bytes that are not UTF-8; each is read as U+FFFD. "
                                "Save the page as UTF-8"}});
    return out.result.texts.keep(std::move(plain.characters));
  }
};

}
