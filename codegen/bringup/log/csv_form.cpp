// Rows of cells under a row of headings.

#include "bringup/log/cells.hpp"
#include "bringup/log/headings.hpp"
#include "bringup/log/line_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace codegen::bringup {
namespace {

class csv_form : public line_parser {
public:
  explicit csv_form(unsigned radix) : radix_{radix} {}

  bool parse(std::string_view line, std::vector<logged_access>& accesses) override {
    const words all = words_of(line);
    if (all.empty())
      return true;
    if (const auto access = columns_ ? access_in(line, *columns_) : std::nullopt) {
      accesses.push_back(*access);
      return true;
    }
    if (has_hex_number(all))
      throw bad_line{columns_ ? "its address and value are not in their columns"
                              : "the columns are not known: it needs a row of headings above it, "
                                "with 'address' and 'value'"};
    // If these are headings that leave a doubt, the earlier ones must not serve the rows below.
    const std::optional<table_columns> before = std::exchange(columns_, std::nullopt);
    const std::optional<table_columns> found = columns_in(line);
    columns_ = found ? found : before;
    return found.has_value();
  }

  /// A cell that opens with a quote runs on, over line breaks, to the quote that closes it.
  [[nodiscard]] bool continues(std::string_view text) const override {
    const std::size_t quote = text.find('"');
    return columns_ && std::ranges::count(text, '"') % 2 != 0 &&
           (quote == 0 || text[quote - 1] == columns_->separator);
  }

private:
  /// The access in a row; nothing if neither its address nor its value is a number.
  std::optional<logged_access> access_in(std::string_view line, table_columns& columns) const {
    std::vector<table_cell> cells = cells_of(line, columns.separator);
    while (cells.size() > columns.count && cells.back().content.empty())
      cells.pop_back();
    if (cells.size() != columns.count) {
      if (cells.size() > 1 && std::ranges::any_of(cells, is_one_number))
        throw bad_line{
            fmt::format("it has {} cells under {} headings", cells.size(), columns.count)};
      return std::nullopt;
    }
    if (!is_one_number(cells[columns.address]) && !is_one_number(cells[columns.value]))
      return std::nullopt;
    const auto number = [&](std::size_t column, const char* name, unsigned radix) {
      if (!is_one_number(cells[column]))
        throw bad_line{fmt::format("its {} is no whole number", name)};
      const std::uint64_t value = number_in(cells[column].content[0], radix);
      if (cells[column].has_operator)
        throw bad_line{fmt::format("its {} has an operator, and must be a number alone", name)};
      return value;
    };
    const auto is_filled = [&](std::size_t column) { return !cells[column].content.empty(); };
    logged_access access{columns.value_direction, number(columns.address, "address", radix_),
                         number(columns.value, "value", radix_)};
    if (columns.direction && is_filled(*columns.direction))
      set_direction(access, stated_direction(sole_word(cells[*columns.direction])));
    if (columns.write_flag && is_filled(*columns.write_flag))
      set_direction(access, flagged_direction(sole_word(cells[*columns.write_flag])));
    if (columns.size && is_filled(*columns.size))
      access.set_width(bytes_in(number(*columns.size, "size", 10), columns.size_unit));
    if (columns.mask && is_filled(*columns.mask))
      access.mask &= number(*columns.mask, "mask", radix_);
    return access;
  }

  static bool is_one_number(const table_cell& cell) {
    return cell.content.size() == 1 && is_numeric(cell.content[0]);
  }

  static const std::string& sole_word(const table_cell& direction) {
    if (direction.content.size() != 1 || direction.has_operator)
      throw bad_line{"its direction must be one word alone, such as r, w, read or write"};
    return direction.content[0];
  }

  /// The direction that `word` means under a heading such as "write".
  static std::string_view flagged_direction(const std::string& word) {
    if (word == "1" || word == "0x1" || word == "true")
      return "write";
    return word == "0" || word == "0x0" || word == "false" ? "read" : stated_direction(word);
  }

  static void set_direction(logged_access& access, std::string_view direction) {
    if (!access.action.empty() && (access.action == "write") != (direction == "write"))
      throw bad_line{
          fmt::format("one column makes it a {}, and another a {}", access.action, direction)};
    access.action = direction;
  }

  /// A column has one unit. If its heading names none, the first size that suits only one sets it.
  static std::uint64_t bytes_in(std::uint64_t size, unsigned& unit) {
    if (unit == 0 && size == 8)
      throw bad_line{
          "a size of 8 could count bits or bytes; give its column the heading 'bits' or 'bytes'"};
    if (unit == 0)
      unit = size < 8 ? 8 : 1;
    if (size > 64 / unit || size * unit % 8 != 0)
      throw bad_line{fmt::format("its column counts {0}, and no access has {1} {0}",
                                 unit == 1 ? "bits" : "bytes", size)};
    return size * unit / 8;
  }

  unsigned radix_;
  std::optional<table_columns> columns_;
};

}

std::unique_ptr<line_parser> csv_parser(const log_form& /*form*/, const log_options& options) {
  return std::make_unique<csv_form>(options.radix);
}

}
