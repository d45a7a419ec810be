#include "bringup/log/headings.hpp"

#include "bringup/log/cells.hpp"
#include "bringup/log/line_parser.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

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
constexpr std::string_view direction_labels[] = {
    "direction", "dir", "rw", "op", "operation", "action", "cmd", "command", "access", "type"};
constexpr std::string_view write_flag_labels[] = {"write", "we", "wr", "pwrite", "hwrite"};

// These words of a bus's signals change what an access means, in a way that depends on the bus:
// a signal may be active low, and a narrow value may lie in any of the bus's byte lanes.
constexpr std::string_view direction_signals[] = {
    "write", "we", "wr",  "pwrite", "hwrite", "wen", "wren", "nwe", "iswrite", "read",
    "rd",    "re", "ren", "rden",   "rnw",    "rwn", "rw",   "cmd", "dir",     "direction"};
constexpr std::string_view lane_signals[] = {
    "strb",   "wstrb",      "pstrb",    "hwstrb", "strobe", "strobes", "be",    "ben",
    "byteen", "byteenable", "bytemask", "wmask",  "sel",    "lane",    "lanes", "byte"};
constexpr std::string_view size_signals[] = {"hsize", "awsize", "arsize", "axsize"};
constexpr std::string_view data_signals[] = {"wdata",     "rdata",    "pwdata", "prdata",
                                             "hwdata",    "hrdata",   "wrdata", "rddata",
                                             "writedata", "readdata", "din",    "dout"};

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
    for (table_cell& each : cells_of(spaced, separator)) {
      // A signal such as /WE or WE# is active low, like WE_N.
      if (each.has_operator && each.content.size() == 1 &&
          mentions(each.content, write_flag_labels))
        each.content.emplace_back("n");
      headings_.push_back(std::move(each.content));
    }
    while (!headings_.empty() && headings_.back().empty())
      headings_.pop_back();
    std::ranges::replace(headings_, words{"r", "w"}, words{"rw"});
    std::ranges::replace(headings_, words{"read", "write"}, words{"rw"});
  }

  [[nodiscard]] const std::vector<words>& headings() const { return headings_; }

  /// The column whose heading is exactly a label.
  [[nodiscard]] std::optional<std::size_t> exact_column(word_list labels) const {
    for (const std::string_view label : labels)
      if (const auto found =
              only(labels, [&](const words& each) { return each.size() == 1 && each[0] == label; }))
        return found;
    return std::nullopt;
  }

  /// The column whose heading is exactly a label, or else a label with qualifiers.
  [[nodiscard]] std::optional<std::size_t> column(word_list labels) const {
    if (const auto found = exact_column(labels))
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

/// The direction of the values under a heading such as "read data"; empty if it gives none.
std::string_view direction_of_values(const words& heading) {
  constexpr std::string_view read[] = {"read", "rd"}, write[] = {"write", "written", "wr"};
  if (mentions(heading, read) == mentions(heading, write))
    return "";
  return mentions(heading, read) ? "read" : "write";
}

/// How to state what a column that is not read may say of an access; empty if it says nothing.
std::string_view remedy_for(const words& heading, bool has_direction) {
  if (mentions(heading, data_signals) ||
      (mentions(heading, value_labels) && !direction_of_values(heading).empty()))
    return "put each access's data in one column, under the heading 'value'";
  if (mentions(heading, lane_signals))
    return "give the bits that each access carried under the heading 'mask'";
  if (mentions(heading, size_signals))
    return "give each access's width under the heading 'bytes'";
  if (!has_direction && mentions(heading, direction_signals))
    return "give r or w under the heading 'direction'";
  return "";
}

/// Throws if a column that `chosen` leaves out may change what an access means.
void require_rest_harmless(const std::vector<words>& headings, const table_columns& chosen) {
  for (std::size_t i = 0; i < headings.size(); ++i) {
    if (i == chosen.address || i == chosen.value || i == chosen.direction || i == chosen.size ||
        i == chosen.mask || i == chosen.write_flag)
      continue;
    if (const auto remedy = remedy_for(headings[i], chosen.direction || chosen.write_flag);
        !remedy.empty())
      throw bad_line{fmt::format("the column '{}' may change what an access means; {} instead, or "
                                 "rename the column if it does not",
                                 fmt::join(headings[i], " "), remedy)};
  }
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
    const std::size_t address_column = row.certain_column(address_labels).value_or(0),
                      value_column = row.certain_column(value_labels).value_or(0);
    const table_columns chosen{separator,
                               row.headings().size(),
                               address_column,
                               value_column,
                               row.column(direction_labels),
                               size,
                               row.certain_column(mask_labels),
                               size ? unit_in(row.headings()[*size]) : 0,
                               row.exact_column(write_flag_labels),
                               direction_of_values(row.headings()[value_column])};
    require_rest_harmless(row.headings(), chosen);
    return chosen;
  }
  return std::nullopt;
}

}
