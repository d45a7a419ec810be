#pragma once

#include <tilehal/description/tables.hpp>

#include <string>

namespace codegen {

/// Appends the class template `Tables`, whose `layout` equals `tables.spec()`. Its body starts with
/// `declarations`.
void emit_tables(std::string& out, const tilehal::description::layout_tables& tables,
                 std::string_view declarations = "");

/// The braced initializer of a placement.
std::string placement_initializer(const tilehal::placement& where);

}
