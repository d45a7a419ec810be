#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace codegen::bringup {

/// Which columns of a table hold the parts of an access. Only the headings decide that.
struct table_columns {
  char separator;
  std::size_t count, address, value;
  std::optional<std::size_t> direction, size, mask;
  unsigned
      size_unit; ///< 1 if `size` counts bits, 8 if it counts bytes, 0 if its heading does not say
  std::optional<std::size_t> write_flag; ///< holds 1 for a write, and 0 for a read
  std::string_view value_direction; ///< "read" or "write", if the heading of `value` says which
};

/// The columns that `line` names, or nothing if it is no row of headings with an address and a
/// value. Throws `bad_line` if it is one, but leaves a column in doubt.
std::optional<table_columns> columns_in(std::string_view line);

}
