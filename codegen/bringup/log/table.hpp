#pragma once

#include "bringup/log/line_parser.hpp"
#include "bringup/log/words.hpp"

#include <optional>

namespace codegen::bringup {

/// Which columns of a table hold an access's address, value and size, according to its headings.
struct table_columns {
  char separator;
  std::size_t count, address, value, size; ///< `size` is `count` if there is no such column

  /// The columns that `line` names, if it has one heading for addresses and one for values,
  /// between tabs, `|`, `;` or `,`.
  static std::optional<table_columns> in_headings(std::string_view line);

  /// The words of each cell of `line`. A separator between double quotes is part of its cell.
  [[nodiscard]] std::vector<words> cells_of(std::string_view line) const;

  /// The access in a row of `count` cells. Nothing if neither its address nor its value is a
  /// number. Throws `bad_line` if only one is.
  [[nodiscard]] std::optional<logged_access> access_in(const std::vector<words>& cells,
                                                       unsigned radix) const;

  /// The error for a row that has `cells` cells instead of `count`.
  [[nodiscard]] bad_line wrong_count(std::size_t cells) const;
};

}
