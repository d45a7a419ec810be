#pragma once

#include "bringup/log/words.hpp"

namespace codegen::bringup {

/// The characters that may separate a table's cells, in the order in which they are tried.
inline constexpr char cell_separators[] = {'\t', '|', ';', ','};

/// The words of each cell in a row of CSV. `separator` is one of `cell_separators`.
std::vector<words> cells_of(std::string_view row, char separator);

}
