#pragma once

#include <tilehal/description/page/text.hpp>
#include <tilehal/description/page/types.hpp>

#include <string_view>

// Finds the cells of a field's row. Where cells run together, digits may belong to either one, and
// `field_table` decides that later.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

/// `Lock_Overflow_1515wtcReadable, write a 1 to clear0x0Sticky`, or the same with gaps.
struct row_cells {
  std::string_view name{}; ///< without the digits of `top`
  std::string_view top{};  ///< the top bit; if `touching`, the name's last digits too
  std::string_view low{};  ///< the bit after the colon, if any
  bool touching = false;
  const access_type* type = nullptr; ///< null for a code that is not known
  std::string_view code{};
  std::string_view tail{}; ///< the reset value and the description
  std::uint32_t line = 0;
};

/// How surely a line is a row, from least to most.
enum class row_match : std::uint8_t { none, unknown_type, bare_code, long_form };

/// The start of the digits that end at `to`.
constexpr const char* digits_before(const char* from, const char* to) {
  while (to != from && is_digit(to[-1]))
    --to;
  return to;
}

/// Reads a name and bits from all of `head`, which ends in a digit.
constexpr bool read_head(std::string_view head, row_cells& row) {
  const char *const from = head.data(), *to = from + head.size();
  const char* digits = digits_before(from, to);
  if (digits - from > 1 && digits[-1] == ':' && is_digit(digits[-2])) {
    row.low = between(digits, to);
    to = digits - 1;
    digits = digits_before(from, to);
  }
  row.top = between(digits, to);
  row.name = trimmed(between(from, digits));
  row.touching = digits != from && !is_gap(digits[-1]);
  return !row.name.empty() && row.name.find_first_of("|\t") == row.name.npos &&
         (!row.touching || is_word(row.name.back()) || row.name.back() == ']');
}

/// The code of the type that `rest` starts with: "rw" in "rw0Counts", but all of "rw0c" or "rw/c".
/// `own_cell` says that a gap stands before it, and so probably after it too.
constexpr std::string_view spelt_code(std::string_view rest, bool own_cell) {
  const std::size_t letters = leading_code(rest).size();
  std::size_t word = letters;
  while (word != rest.size() && !is_gap(rest[word]))
    ++word;
  const std::string_view more = rest.substr(letters, word - letters);
  if (letters == 0 || more.empty() || is_upper(more[0]))
    return rest.substr(0, letters);
  if (!is_digit(more[0]))
    return rest.substr(0, word);
  const bool names_effect = more.size() > 1 && more[0] <= '1' &&
                            (more[1] == 'c' || more[1] == 's' || more[1] == 't') &&
                            (more.size() == 2 || !is_lower(more[2]));
  if (names_effect)
    return rest.substr(0, letters + 2);
  const std::string_view next_cell = trimmed(rest.substr(word));
  const bool reset_follows = !next_cell.empty() && is_digit(next_cell[0]);
  return rest.substr(0, own_cell && more.size() <= 3 && reset_follows ? word : letters);
}

/// Takes an unknown long form of a type from the start of `rest`. It stops at the end of the cell,
/// or at a digit that touches a word.
constexpr std::string_view take_unknown_long_form(std::string_view& rest) {
  std::size_t size = 0;
  if (!rest.empty() && is_upper(rest[0]) && rest[0] != 'X')
    while (
        size != rest.size() && rest[size] != '|' && rest[size] != '\t' &&
        !(is_digit(rest[size]) && (rest[size - 1] != ' ' || rest.substr(size).starts_with("0x"))))
      ++size;
  const std::string_view words = rest.substr(0, size);
  rest = trimmed(rest.substr(size));
  return words;
}

/// How well `line` reads as a row whose bits end at `split`.
constexpr row_match match_at(std::string_view line, std::size_t split, row_cells& row) {
  std::string_view rest = trimmed(line.substr(split));
  const std::string_view letters = leading_code(rest);
  if (letters.empty() || letters == "x" || !read_head(line.substr(0, split), row))
    return row_match::none;
  row.code = spelt_code(rest, is_gap(line[split]));
  row.type = type_named(row.code);
  const std::string_view next = rest.substr(row.code.size());
  take(rest, row.code);
  const bool whole =
      row.type != nullptr && !row.type->long_form.empty() && take(rest, row.type->long_form);
  const bool in_cells = line.find_first_of("|\t") < split;
  if (!in_cells && row.name.find(' ') != row.name.npos) // prose
    return row_match::none;
  const std::string_view long_form = whole ? "" : take_unknown_long_form(rest);
  row.tail = rest;
  if (whole)
    return row_match::long_form;
  // Prose has no reset value after what would be the type.
  if (is_digit(row.name[0]) || rest.empty() || !(is_digit(rest[0]) || lowered(rest[0]) == 'x'))
    return row_match::none;
  if (row.type != nullptr && is_long_form_of(*row.type, long_form))
    return row_match::bare_code;
  if (row.type != nullptr)
    row.code = trimmed(between(row.code.data(), long_form.data() + long_form.size()));
  const bool run_together = !next.starts_with(' ') && !is_gap(line[split]) &&
                            (!row.touching || !row.low.empty() || row.top.size() > 1);
  const bool spaced = rest.starts_with("0x")
                          ? !row.name.starts_with("Bit") && !row.name.starts_with("bit")
                          : !row.touching && !next.empty() && is_upper(next[0]);
  const bool tabular = in_cells || run_together || spaced || looks_like_type(row.code) ||
                       type_named(letters) != nullptr;
  return tabular ? row_match::unknown_type : row_match::none;
}

/// The best reading of `line` as a row. Names and bits lie within its first `head_limit` bytes.
constexpr row_match match_row(std::string_view line, row_cells& row) {
  constexpr std::size_t head_limit = 1024;
  const char* const at = line.data();
  const std::size_t size = line.size() < head_limit ? line.size() : head_limit;
  row_match best = row_match::none;
  for (std::size_t split = 1; split < size && best != row_match::long_form; ++split) {
    if (!is_digit(at[split - 1]) || !(is_lower(at[split]) || is_gap(at[split])))
      continue;
    row_cells candidate;
    if (const row_match match = match_at(line, split, candidate); match > best) {
      best = match;
      row = candidate;
    }
  }
  return best;
}

/// Whether a line that does not read as a row still has something that only a row has: a type's
/// long form, five cells, or a name that runs into bits.
constexpr bool is_garbled_row(std::string_view line) {
  for (const access_type& type : access_types)
    if (!type.long_form.empty() && after(line, text{type.code, type.long_form}).data() != nullptr)
      return true;
  std::size_t size = 0, bars = 0;
  while (size != line.size() && is_word(line[size]))
    ++size;
  for (const char each : line)
    bars += each == '|' ? 1 : 0;
  const bool has_bits = size > 2 && size + 1 < line.size() && !is_digit(line[0]) &&
                        is_digit(line[size - 2]) && is_digit(line[size - 1]) && line[size] == ':' &&
                        is_digit(line[size + 1]);
  return has_bits || bars >= 4;
}

/// Whether a line that does not read as a row could be the start of one. If `alone` is true, a name
/// with nothing after it counts; otherwise the bits must follow.
constexpr bool starts_like_row(std::string_view line, bool alone) {
  std::size_t size = 0;
  while (size != line.size() && is_word(line[size]))
    ++size;
  if (size == 0 || is_digit(line[0]) || (!alone && looks_like_type(line)))
    return false;
  if (size == line.size() && alone)
    return true;
  for (std::size_t split = 1; split <= line.size() && split < size + 64; ++split) {
    row_cells row;
    if (!is_digit(line[split - 1]) || !read_head(line.substr(0, split), row) ||
        row.name.size() > size)
      continue;
    std::string_view rest = trimmed(line.substr(split));
    if (rest.empty() || rest == ":")
      return alone || !row.low.empty();
    for (const access_type& type : access_types)
      if (std::string_view tail = rest; type.code.starts_with(rest) ||
                                        (take(tail, type.code) && type.long_form.starts_with(tail)))
        return true;
  }
  return false;
}

}
