#pragma once

#include "write/formats.hpp"

namespace codegen {

/// Appends the device as the JSON that page/device.js describes. It has no `<`, so no text in it
/// can end its script element. Arrays of registers and grids are not expanded.
void append_reference_data(std::string& html, const write_request& asked);

}
