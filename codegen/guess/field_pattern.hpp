#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

namespace codegen::guess {

/// The last step of an overlay's path that names `chosen`, and no other field of `reg`. It has
/// wildcards where they make it shorter: "CC*|UIF".
std::string field_pattern(const tilehal::description::member& reg,
                          const std::vector<const tilehal::description::field*>& chosen);

}
