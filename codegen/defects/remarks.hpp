#pragma once

#include <tilehal/description/model.hpp>

#include <string>

namespace codegen {

/// Comment lines about what a driver's writer should know of the device as a whole: reset values
/// that are not stated, and fields that repeat their registers' names. Empty if neither is so.
std::string remarks_on(const tilehal::description::device& chip);

}
