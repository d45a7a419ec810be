// The default form. A line is one of these, tried in this order:
//   a row       under headings with separators
//   labelled    ... addr ADDRESS ... value VALUE ...
//   a pair      ... ADDRESS VALUE ..., where each later number has a label
//   headings
// The register and fields that a trace prints after its numbers are cut off first.

#include "bringup/log/regex.hpp"
#include "bringup/log/table.hpp"
#include "support/white_space.hpp"

#include <algorithm>
#include <span>

namespace codegen::bringup {
namespace {

using word_span = std::span<const std::string>;
using position = words::const_iterator;

bool is_mask_label(const std::string& word) { return word == "mask"; }

bool is_among(const std::string& word, std::initializer_list<std::string_view> list) {
  return std::ranges::find(list, word) != list.end();
}

/// Whether `word` is usual in a column's heading.
bool is_heading_word(const std::string& word) {
  return is_address_label(word) || is_value_label(word) || is_direction(word) ||
         is_among(word, {"size", "width", "time", "timestamp", "op", "dir", "direction", "rw",
                         "type", "access", "cpu", "pc", "bus", "register", "name", "hex"});
}

/// Whether `word` makes a line a sentence, such as "Invalid data at address".
bool is_prose_word(const std::string& word) {
  return is_among(word, {"at", "to", "from", "for", "in", "of", "on", "by", "and", "or", "is",
                         "the", "no", "bad", "invalid", "error"});
}

/// Each number in `line` that follows a label of one kind.
std::vector<position> labelled_numbers(const words& line, bool (*is_label)(const std::string&)) {
  std::vector<position> numbers;
  for (auto word = line.begin() + 1; word < line.end(); ++word)
    if (is_label(word[-1]) && is_numeric(*word))
      numbers.push_back(word);
  return numbers;
}

/// A direction stands before the numbers of an access, among them, or right after them. Further
/// on, a word such as W may be the name of a field.
std::string_view direction_of(const words& line, position last_number) {
  const auto is_no_name = [](const std::string& word) {
    return is_numeric(word) || is_size_label(word) || is_mask_label(word);
  };
  const auto after = std::find_if_not(last_number, line.end(), is_no_name);
  const word_span candidates{line.begin(), after == line.end() ? after : after + 1};
  // A word such as "W" is better evidence than a function's name such as "uart_read".
  for (const bool alone : {true, false})
    for (const std::string& word : candidates)
      if (is_direction(word) && alone == (word.find('_') == word.npos))
        return direction_in(word);
  return "";
}

class plain_form : public line_parser {
public:
  explicit plain_form(unsigned radix) : radix_{radix} {}

  bool parse(std::string_view text, std::vector<logged_access>& accesses) override {
    std::optional<logged_access> access = columns_ ? row(text) : std::nullopt;
    if (!access) {
      text = without_comment(text);
      const words line = words_of(traced_.search(text) ? *traced_.group("access") : text);
      if (line.empty() || line == words{"barrier"})
        return true;
      access = labelled(line);
      if (!access)
        access = pair(line, text);
      if (!access)
        return headings(line, text);
    }
    accesses.push_back(*access);
    any_access_ = true;
    return true;
  }

private:
  /// A `#` starts a comment, unless it is the heading of a column of row numbers.
  static std::string_view without_comment(std::string_view text) {
    return text.substr(0, text.find('#', text.starts_with("#,") || text.starts_with("#;") ? 1 : 0));
  }

  /// A `#` within a row, or in a spreadsheet's "#N/A" at its start, may be part of a cell.
  std::optional<logged_access> row(std::string_view text) {
    const bool commented_out = trimmed(text).starts_with('#') && !failed_cell_.search(text);
    for (const std::string_view part : {without_comment(text), commented_out ? "" : text})
      if (const auto cells = columns_->cells_of(part); cells.size() == columns_->count)
        return columns_->access_in(cells, radix_);
    return std::nullopt;
  }

  [[nodiscard]] std::optional<logged_access> labelled(const words& line) const {
    const auto addresses = labelled_numbers(line, is_address_label);
    const auto values = labelled_numbers(line, is_value_label);
    if (addresses.empty() || values.empty())
      return std::nullopt;
    if (addresses.size() + values.size() > 2)
      throw bad_line{"it has more than one address or value; give each access a line"};
    const auto [first, last] = std::minmax(addresses[0], values[0]);
    require_labels(first, last);
    require_labels(last, line.end());
    return access_of(line, *addresses[0], *values[0], last);
  }

  [[nodiscard]] std::optional<logged_access> pair(words line, std::string_view text) const {
    // In "0x1000 W 0x1" the direction stands between the two numbers, so move it to the front.
    const auto direction = std::ranges::find_if(line, is_direction);
    if (direction != line.begin() && line.end() - direction > 1 && is_numeric(direction[1]) &&
        (line.size() == 3 || std::ranges::find_if(line, has_hex_prefix) == direction - 1))
      std::rotate(line.begin(), direction, direction + 1);

    const auto first = find_pair(line);
    if (first == line.cend())
      return std::nullopt;
    if (first + 1 == line.cend() || !is_numeric(first[1]))
      throw bad_line{"'" + *first + "' has no value after it"};
    require_labels(first + 1, line.cend());
    const bool labelled_value = first != line.cbegin() && is_value_label(first[-1]);
    if (labelled_value && !value_first_ && first[-1] != "data") // "data" may be a kind of access
      throw bad_line{"its value comes first, but its address has no label"};
    if (columns_ && std::max(columns_->address, columns_->value) !=
                        std::min(columns_->address, columns_->value) + 1)
      if (const std::size_t cells = columns_->cells_of(text).size(); cells > 1)
        throw columns_->wrong_count(cells);
    return access_of(line, first[value_first_ ? 1 : 0], first[value_first_ ? 0 : 1], first + 1);
  }

  /// Finds the address and value, and returns the first of the two. They start or end at the first
  /// number with 0x. A line with no 0x counts only if it has little else: at most a time and a
  /// direction before the numbers, and one word after.
  static position find_pair(const words& line) {
    const auto prefixed = std::ranges::find_if(line, has_hex_prefix);
    if (prefixed != line.end() && (prefixed + 1 != line.end() || prefixed == line.begin()))
      return prefixed;
    const auto first = std::ranges::adjacent_find(
        line, [](const auto& a, const auto& b) { return is_numeric(a) && is_numeric(b); });
    if (prefixed != line.end() && first == line.end())
      throw bad_line{"it has one number; an access is an address and a value"};
    const bool little_else =
        line.end() - first <= 3 &&
        first - line.begin() <= (std::ranges::any_of(line, is_direction) ? 2 : 0);
    return prefixed != line.end() || little_else ? first : line.end();
  }

  /// Throws if the words between `known` and `end` hold an unexplained number or the start of a
  /// second access. `known` is an address or a value.
  static void require_labels(position known, position end) {
    const bool known_is_labelled = is_value_label(known[-1]) || is_address_label(known[-1]);
    for (auto word = known + 1; word < end; ++word) {
      if (!is_numeric(*word))
        continue;
      const std::string& before = word[-1];
      const bool is_large = has_hex_prefix(*word) || word->size() >= 8;
      const bool like_known = word->size() == known->size();
      // A short word such as ADC is a name, unless it looks like the number before it.
      const bool third =
          word == known + 1 && (like_known || ((*word)[0] <= '9' && !known_is_labelled));
      if (third || (is_large && (word == known + 1 || before[0] <= '9' || is_direction(before) ||
                                 is_address_label(before) || is_value_label(before))))
        throw bad_line{"it has more than two numbers; keep the address and the value, or label "
                       "them 'addr' and 'value'"};
    }
  }

  [[nodiscard]] logged_access access_of(const words& line, const std::string& address,
                                        const std::string& value, position last_number) const {
    logged_access access{direction_of(line, last_number), number_in(address, radix_),
                         number_in(value, radix_)};
    for (const auto size : labelled_numbers(line, is_size_label))
      access.mask &= mask_of_size(*size);
    for (const auto mask : labelled_numbers(line, is_mask_label))
      if (mask > last_number && has_hex_prefix(*mask))
        access.mask &= number_in(*mask, radix_);
    return access;
  }

  /// Headings that are not made of the usual words count only at the top of the log, since a
  /// message further down may well speak of an address and a value.
  bool headings(const words& line, std::string_view text) {
    const auto address = std::ranges::find_if(line, is_address_label);
    const auto value = std::ranges::find_if(line, is_value_label);
    const std::optional<table_columns> columns = table_columns::in_headings(text);
    if (address == line.end() || value == line.end() || (!columns && line.size() > 5))
      return false;
    words titles = line;
    if (columns) {
      const std::vector<words> cells = columns->cells_of(text);
      titles = cells[columns->address];
      titles.insert(titles.end(), cells[columns->value].begin(), cells[columns->value].end());
    }
    if (!std::ranges::all_of(titles, is_heading_word) &&
        (any_access_ || std::ranges::any_of(titles, is_prose_word)))
      return false;
    value_first_ = value < address;
    columns_ = columns;
    return true;
  }

  unsigned radix_;
  bool any_access_ = false;
  bool value_first_ = false;
  std::optional<table_columns> columns_;
  regex failed_cell_{R"(\# (?: N/A | [A-Z/0]+ [!?]) [,;|\t] .*)", regex::style::whole_line};
  /// Two numbers, then a dotted name, and after it no number with 0x but a field's or an offset.
  regex traced_{R"((?<access> (?> .*? \b 0x\w++ \W++ 0x\w++) (?: \s++ mask \s++ 0x\w++)?) \s++
                   [a-z_] [^\s=.]*+ \. (?: [=+(] 0x | (?! \b 0x) .)*+)",
                regex::style::whole_line};
};

}

std::unique_ptr<line_parser> plain_parser(const log_form& /*form*/, const log_options& options) {
  return std::make_unique<plain_form>(options.radix);
}

}
