#pragma once

#include <tilehal/description/model.hpp>

#include <map>
#include <string>
#include <string_view>

namespace codegen {

/// Why `name` cannot be the namespace and file name of generated headers; empty if it can.
std::string problem_with_name(std::string_view name);

/// The headers of a device that has passed `check`, by relative path: "NAME.hpp" for all of it, and
/// "NAME/<module>.hpp" for each module alone. They depend on nothing but the device and the name.
std::map<std::string, std::string> emit_headers(const tilehal::description::device& chip,
                                                std::string_view name,
                                                tilehal::description::diagnostics& found);

}
