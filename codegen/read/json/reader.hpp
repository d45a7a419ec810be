#pragma once

#include <tilehal/description/model.hpp>

#include <string_view>

namespace codegen {

/// Reads the JSON form of AMD's register reference AM025. It states no grid, so each module lies at
/// a base that is given at run time. Stops at the first error, and does not run the checks.
tilehal::description::reading read_json(std::string_view text, std::string_view file);

}
