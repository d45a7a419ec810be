#pragma once

#include <tilehal/description/tables.hpp>

#include <string>
#include <vector>

namespace codegen {

/// Appends the members of a layout's `Tables` that calls use: its `extent`, the facts of its
/// `registers`, and any `wide_masks`. Returns the rows that belong in its `special_fields`.
std::vector<tilehal::field_spec> emit_facts(std::string& out,
                                            const tilehal::description::layout_tables& tables);

}
