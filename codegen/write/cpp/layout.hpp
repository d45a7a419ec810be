#pragma once

#include <tilehal/description/tables.hpp>

#include <map>
#include <string>
#include <string_view>

namespace codegen {

namespace description = tilehal::description;

/// The class of each shared enum, by the manual's name. One with no enumerators has no entry.
using shared_enum_classes = std::map<std::string_view, std::string>;

/// Appends a layout's tables and classes, ending with the type `Registers`.
/// `declarations` go into its `Tables`. Returns whether it uses a shared enum.
bool emit_layout(std::string& out, const description::layout_tables& tables,
                 const shared_enum_classes& shared, description::diagnostics& found,
                 std::string_view declarations);

}
