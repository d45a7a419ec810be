#include "bringup/log/headings.hpp"

#include "bringup/log/cells.hpp"
#include "bringup/log/line_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace codegen::bringup {
namespace {

using word_list = std::span<const std::string_view>;

// Where a table has several of one list's labels, the earliest in the list wins.
constexpr std::string_view address_labels[] = {"address", "addr"};
constexpr std::string_view value_labels[] = {"value", "val", "data"};
constexpr std::string_view size_labels[] = {"size", "width", "bytes", "bits", "length", "len"};
constexpr std::string_view mask_labels[] = {"mask"};
constexpr std::string_view direction_labels[] = {"direction", "dir",    "rw",     "op",
                                                 "operation", "action", "access", "type"};

/// Words that may stand beside a label and leave its meaning alone, unlike "reset" in "reset
/// value".
constexpr std::string_view qualifiers[] = {"access",   "bus",  "hex", "mmio",     "new",  "phys",
                                           "physical", "read", "reg", "register", "type", "write",
                                           "written",  "in",   "bit", "bits",     "bytes"};

bool is_among(const std::string& word, word_list list) {
  return std::ranges::find(list, word) != list.end();
}

bool mentions(const words& heading, word_list labels) {
  return std::ranges::any_of(heading,
                             [&](const std::string& word) { return is_among(word, labels); });
}

bool is_qualified_label(const words& heading, word_list labels) {
  return mentions(heading, labels) && std::ranges::all_of(heading, [&](const std::string& word) {
           return is_among(word, labels) || is_among(word, qualifiers);
         });
}

class heading_row {
public:
  heading_row(std::string_view line, char separator) {
    std::string spaced{line};
    std::ranges::replace(spaced, '_', ' ');
    headings_ = cells_of(spaced, separator);
    while (!headings_.empty() && headings_.back().empty())
      headings_.pop_back();
    std::ranges::replace(headings_, words{"r", "w"}, words{"rw"});
    std::ranges::replace(headings_, words{"read", "write"}, words{"rw"});
  }

  [[nodiscard]] const std::vector<words>& headings() const { return headings_; }

  /// The column whose heading is exactly a label, or else a label with qualifiers.
  [[nodiscard]] std::optional<std::size_t> column(word_list labels) const {
    for (const std::string_view label : labels)
      if (const auto found =
              only(labels, [&](const words& each) { return each.size() == 1 && each[0] == label; }))
        return found;
    return only(labels, [&](const words& each) { return is_qualified_label(each, labels); });
  }

  /// The column that has one of `labels`. Throws if a heading might mean it, but none clearly does.
  [[nodiscard]] std::optional<std::size_t> certain_column(word_list labels) const {
    const std::optional<std::size_t> found = column(labels);
    if (!found && has(labels))
      throw bad_line{
          fmt::format("it is not clear which column is the access's {0}; give that one the "
                      "heading '{0}', and no other that word",
                      labels[0])};
    return found;
  }

  [[nodiscard]] bool has(word_list labels) const {
    return std::ranges::any_of(headings_,
                               [&](const words& each) { return mentions(each, labels); });
  }

private:
  [[nodiscard]] std::optional<std::size_t> only(word_list labels, const auto& fits) const {
    const auto count = std::ranges::count_if(headings_, fits);
    if (count > 1)
      throw bad_line{
          fmt::format("{0} columns could be the access's {1}; give just one the heading '{1}'",
                      count, labels[0])};
    if (count == 0)
      return std::nullopt;
    return static_cast<std::size_t>(std::ranges::find_if(headings_, fits) - headings_.begin());
  }

  std::vector<words> headings_;
};

unsigned unit_in(const words& heading) {
  constexpr std::string_view bits[] = {"bit", "bits"}, bytes[] = {"bytes"};
  return mentions(heading, bits) ? 1 : mentions(heading, bytes) ? 8 : 0;
}

}

std::optional<table_columns> columns_in(std::string_view line) {
  for (const char separator : cell_separators) {
    const heading_row row{line, separator};
    if (row.headings().size() < 2 || !row.has(address_labels) || !row.has(value_labels))
      continue;
    const auto address = row.column(address_labels), value = row.column(value_labels);
    if (!address && !value)
      continue; // a sentence, or another separator
    const auto size = row.certain_column(size_labels);
    return table_columns{separator,
                         row.headings().size(),
                         row.certain_column(address_labels).value_or(0),
                         row.certain_column(value_labels).value_or(0),
                         row.column(direction_labels),
                         size,
                         row.certain_column(mask_labels),
                         size ? unit_in(row.headings()[*size]) : 0};
  }
  return std::nullopt;
}

}
