#include "bringup/log/table.hpp"

#include "support/white_space.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace codegen::bringup {
namespace {

class csv_form : public line_parser {
public:
  explicit csv_form(unsigned radix) : radix_{radix} {}

  bool parse(std::string_view line, std::vector<logged_access>& accesses) override {
    const words all = words_of(line);
    if (all.empty())
      return true;
    if (columns_) {
      const std::vector<words> cells = columns_->cells_of(line);
      if (cells.size() > 1 && cells.size() != columns_->count && has_hex_number(all))
        throw columns_->wrong_count(cells.size());
      if (cells.size() == columns_->count) {
        if (const auto access = columns_->access_in(cells, radix_)) {
          accesses.push_back(*access);
          return true;
        }
      }
    }
    if (has_hex_number(all))
      throw bad_line{columns_ ? "its address and value are not in their columns"
                              : "no row above it has the headings 'address' and 'value'"};
    const auto headings = table_columns::in_headings(line);
    if (headings)
      columns_ = headings;
    return headings.has_value();
  }

  /// A cell that opens with a quote runs on, over line breaks, to the quote that closes it.
  [[nodiscard]] bool continues(std::string_view text) const override {
    const std::size_t quote = text.find('"');
    return columns_ && std::ranges::count(text, '"') % 2 != 0 &&
           (quote == 0 || text[quote - 1] == columns_->separator);
  }

private:
  unsigned radix_;
  std::optional<table_columns> columns_;
};

std::vector<words> split(std::string_view line, char separator) {
  std::vector<words> cells;
  std::size_t start = 0;
  bool quoted = false, opened_with_quote = false;
  for (std::size_t at = 0; at < line.size(); ++at) {
    if (line[at] == '"' && (opened_with_quote || trimmed(line.substr(start, at - start)).empty())) {
      quoted = !quoted;
      opened_with_quote = true;
    } else if (line[at] == separator && !quoted) {
      cells.push_back(words_of(line.substr(start, at - start)));
      start = at + 1;
      opened_with_quote = false;
    }
  }
  cells.push_back(words_of(line.substr(start)));
  return cells;
}

}

std::optional<table_columns> table_columns::in_headings(std::string_view line) {
  for (const char separator : {'\t', '|', ';', ','}) {
    std::vector<words> cells = split(line, separator);
    while (!cells.empty() && cells.back().empty())
      cells.pop_back();
    // With two columns of one kind, such as "Old value" and "New value", we cannot tell which to
    // use.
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

std::vector<words> table_columns::cells_of(std::string_view line) const {
  std::vector<words> cells = split(line, separator);
  while (cells.size() > count && cells.back().empty())
    cells.pop_back();
  return cells;
}

std::optional<logged_access> table_columns::access_in(const std::vector<words>& cells,
                                                      unsigned radix) const {
  const auto is_number = [&](std::size_t column) {
    return cells[column].size() == 1 && is_numeric(cells[column][0]);
  };
  if (!is_number(address) && !is_number(value))
    return std::nullopt;
  if (!is_number(address) || !is_number(value))
    throw bad_line{fmt::format("its {} is no number", is_number(address) ? "value" : "address")};
  logged_access access{"", number_in(cells[address][0], radix), number_in(cells[value][0], radix)};
  if (size != count && cells[size].size() == 1)
    access.mask = mask_of_size(cells[size][0]);
  // Prefer a cell that holds only a direction to one that has a direction among other words.
  for (const bool alone : {true, false})
    for (std::size_t column = 0; column < (alone ? count : std::min(address, value)); ++column)
      for (const std::string& word : cells[column])
        if (access.action.empty() && alone == (cells[column].size() == 1))
          access.action = direction_in(word);
  return access;
}

bad_line table_columns::wrong_count(std::size_t cells) const {
  return bad_line{fmt::format("it has {} cells under {} headings", cells, count)};
}

std::unique_ptr<line_parser> csv_parser(const log_form& /*form*/, const log_options& options) {
  return std::make_unique<csv_form>(options.radix);
}

}
