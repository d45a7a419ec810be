#pragma once

#include <algorithm>
#include <span>
#include <string>
#include <vector>

// For an option that chooses a row of a table, such as `--format`.
namespace codegen {

/// The `name` of each row, for `argument::one_of`.
template <class Row> std::vector<std::string> names_of_rows(std::span<const Row> rows) {
  std::vector<std::string> names;
  names.reserve(rows.size());
  for (const Row& each : rows)
    names.emplace_back(each.name);
  return names;
}

/// The row with this `name`, or null.
template <class Row> const Row* row_named(std::span<const Row> rows, std::string_view name) {
  const auto found = std::ranges::find(rows, name, &Row::name);
  return found == rows.end() ? nullptr : &*found;
}

}
