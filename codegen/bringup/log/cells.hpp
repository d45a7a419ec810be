#pragma once

#include "bringup/log/words.hpp"

namespace codegen::bringup {

/// The characters that may separate a table's cells, in the order in which they are tried.
inline constexpr char cell_separators[] = {'\t', '|', ';', ','};

/// One cell of a table.
struct table_cell {
  words content;
  bool has_operator; ///< its words are not all that it says
};

/// The cells in a row of CSV. `separator` is one of `cell_separators`.
std::vector<table_cell> cells_of(std::string_view row, char separator);

}
