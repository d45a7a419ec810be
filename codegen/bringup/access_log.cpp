#include "access_log.hpp"

#include "log_words.hpp"
#include "support/printable.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

namespace codegen::bringup {
namespace {

/// The direction comes before the access's numbers, which start no earlier than `start`, since a
/// decoded field after them may be called W.
std::string action_of(const words& line, words::const_iterator start) {
  const auto numbers = std::find_if(start, line.end(), is_prefixed);
  for (auto word = line.begin(); word != numbers; ++word)
    if (!direction_in(*word).empty())
      return direction_in(*word);
  return "";
}

/// A direction may also stand among the numbers or right after them, but not after a name.
words with_direction_first(words line) {
  const auto direction = std::ranges::find_if(line, is_direction);
  const auto numbers = std::find_if(line.begin(), direction, is_prefixed);
  const auto is_no_name = [](const std::string& word) {
    return is_numeric(word) || is_address_label(word) || is_value_label(word);
  };
  if (direction != line.end() &&
      (numbers != direction ? std::all_of(numbers, direction, is_no_name) : line.size() == 3))
    std::rotate(line.begin(), direction, direction + 1);
  return line;
}

/// The bits that an access of that many bytes has. An 8 could count bits, and leaves them all.
std::uint64_t mask_of_size(const std::string& size) {
  return size == "1" ? 0xFF : size == "2" ? 0xFFFF : size == "4" ? 0xFFFF'FFFF : UINT64_MAX;
}

/// Where a row of headings puts an access among the cells of the rows below it.
struct table_columns {
  char separator;
  std::size_t count, address, value, size; ///< `size` is `count` if there is no such column
};

std::optional<table_columns> columns_in(std::string_view headings) {
  for (const char separator : {'\t', '|', ';', ','}) {
    const std::vector<words> cells = cells_of(headings, separator);
    // Two columns of one kind, such as "Old value" and "New value", place nothing.
    const auto column = [&](bool (*is_label)(const std::string&)) {
      const auto is_titled = [&](const words& cell) {
        return cell.size() <= 2 && std::ranges::any_of(cell, is_label);
      };
      return std::ranges::count_if(cells, is_titled) != 1
                 ? cells.size()
                 : static_cast<std::size_t>(std::ranges::find_if(cells, is_titled) - cells.begin());
    };
    const table_columns found{separator, cells.size(), column(is_address_label),
                              column(is_value_label), column(is_size_label)};
    if (found.address != found.value && std::max(found.address, found.value) < found.count)
      return found;
  }
  return std::nullopt;
}

/// Whether a line has, before `label`, two numbers and then a register's dotted name, as a trace
/// does. What follows those is the register's fields, which may well be called ADDR and DATA.
bool is_decoded_before(const words& line, words::const_iterator label) {
  const auto pair = std::adjacent_find(line.begin(), label, [](const auto& a, const auto& b) {
    return is_prefixed(a) && is_prefixed(b);
  });
  return std::any_of(pair, label, [](const std::string& word) {
    return word.find('.') != word.npos && word.find_first_not_of("0123456789.") != word.npos;
  });
}

class log_reader {
public:
  log_reader(const std::string& file, unsigned radix) : file_{file}, radix_{radix} {}

  void read_line(std::string_view text) {
    ++number_;
    const words line = with_direction_first(words_of(text));
    if (line.empty() || line == words{"barrier"} || tabulated(text, line) || labelled(line))
      return;
    // Before the pair there may be a time, a direction or a name.
    auto first = std::find_if(line.begin(), line.end(), is_prefixed);
    if (first == line.end() || (first + 1 == line.end() && first != line.begin()))
      first = std::adjacent_find(line.begin(), line.end(), [](const auto& a, const auto& b) {
        return is_numeric(a) && is_numeric(b);
      });
    if (first == line.end() || !(has_prefixed(line) || line.end() - first <= 3) ||
        (!has_prefixed(line) &&
         first - line.begin() > (action_of(line, line.begin()).empty() ? 0 : 2)))
      return other(text, line);
    if (first + 1 == line.end() || !is_numeric(first[1]))
      refuse("'" + *first + "' has no value after it");
    const words rest{first + 2, line.end()};
    // After a number with 0x, a word such as ADC is a name.
    if (!rest.empty() && is_numeric(rest[0]) && (!has_prefixed(line) || rest[0][0] <= '9'))
      refuse("it has more than two numbers; keep the address and the value, or label them "
             "'addr' and 'value'");
    logged_access access{number_, action_of(line, line.begin()),
                         number(first[value_first_ ? 1 : 0]), number(first[value_first_ ? 0 : 1])};
    if (rest.size() >= 2 && rest[0] == "mask" && is_prefixed(rest[1]))
      access.mask = number(rest[1]);
    log.accesses.push_back(access);
  }

  access_log log;

private:
  static bool has_prefixed(const words& line) {
    return std::any_of(line.begin(), line.end(), is_prefixed);
  }

  /// Takes a row that has as many cells as the headings above it.
  bool tabulated(std::string_view text, const words& line) {
    if (!columns_)
      return false;
    const std::vector<words> cells = cells_of(text, columns_->separator);
    if (cells.size() != columns_->count)
      return false;
    const words &address = cells[columns_->address], &value = cells[columns_->value];
    const auto is_number = [](const words& cell) {
      return cell.size() == 1 && is_numeric(cell[0]);
    };
    if (!is_number(address) && !is_number(value))
      return false;
    if (!is_number(address) || !is_number(value))
      refuse(fmt::format("its {} is no number", is_number(address) ? "value" : "address"));
    logged_access access{number_, "", number(address[0]), number(value[0])};
    for (const words& cell : cells)
      if (access.action.empty() && cell.size() == 1)
        access.action = direction_in(cell[0]);
    if (columns_->size != cells.size() && cells[columns_->size].size() == 1)
      access.mask = mask_of_size(cells[columns_->size][0]);
    if (access.action.empty()) // it may share a cell
      access.action = action_of(line, line.begin());
    log.accesses.push_back(access);
    return true;
  }

  /// Takes a line such as QEMU's, "... addr 0x10 value 0x1 size 4".
  bool labelled(const words& line) {
    const auto after = [&](bool (*is_label)(const std::string&)) {
      return std::adjacent_find(line.begin(), line.end(), [&](const auto& a, const auto& b) {
        return is_label(a) && is_numeric(b);
      });
    };
    const auto address = after(is_address_label), value = after(is_value_label);
    if (address == line.end() || value == line.end() ||
        is_decoded_before(line, std::min(address, value)))
      return false;
    log.accesses.push_back(
        {number_, action_of(line, std::min(address, value)), number(address[1]), number(value[1])});
    if (const auto size = after(is_size_label); size != line.end())
      log.accesses.back().mask = mask_of_size(size[1]);
    return true;
  }

  /// A row of headings gives the order of the columns.
  void other(std::string_view text, const words& line) {
    const auto address = std::find_if(line.begin(), line.end(), is_address_label);
    const auto value = std::find_if(line.begin(), line.end(), is_value_label);
    if (has_prefixed(line))
      refuse("it has one number; an access is an address and a value");
    const std::optional<table_columns> columns = columns_in(text);
    if (address == line.end() || value == line.end() || (!columns && line.size() > 5))
      return log.other_lines.push_back(number_);
    value_first_ = value < address;
    columns_ = columns;
  }

  std::uint64_t number(const std::string& word) const {
    const bool plain = is_prefixed(word) || radix_ == 10;
    if (!plain && radix_ == 0 && (word.size() > 1 || word[0] > '9') && word[0] != '-')
      refuse("'" + word + "' could be decimal or hexadecimal; say which with --radix 10 or 16");
    const bool binary = radix_ == 10 && word.starts_with("0b");
    const auto value = tilehal::description::parse_number(plain ? word : "0x" + word);
    if (!value || binary)
      refuse("'" + word + "' is no unsigned number of at most 64 bits");
    return *value;
  }

  [[noreturn]] void refuse(const std::string& problem) const {
    throw std::runtime_error{printable(fmt::format("{}:{}: {}", file_, number_, problem))};
  }

  const std::string& file_;
  unsigned radix_;
  std::size_t number_ = 0;
  bool value_first_ = false;
  std::optional<table_columns> columns_;
};

}

access_log read_access_log(std::string_view text, const std::string& file, unsigned radix) {
  if (text.find('\0') != text.npos)
    throw std::runtime_error{file + " is binary or UTF-16; save it as UTF-8 text"};
  log_reader reader{file, radix};
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    reader.read_line(text.substr(0, end));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  if (reader.log.accesses.empty())
    throw std::runtime_error{file + " has no line with an address and a value"};
  return std::move(reader.log);
}

}
