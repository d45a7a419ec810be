#pragma once

#include "support/identifiers.hpp"

#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace codegen {

namespace description = tilehal::description;

/// Whether there is an enumerator that is not omitted.
bool has_enumerators(const std::vector<description::enumerator>& enumerators);

/// Appends the class `name`, which a `tilehal::Field` of up to `bits` bits takes its enumerators
/// from.
void emit_enum(std::string& out, std::string_view name,
               const std::vector<description::enumerator>& enumerators, std::uint32_t bits,
               description::diagnostics& found);

}
