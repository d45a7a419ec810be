#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

namespace codegen {

/// An overlay line for each register whose name, beside its neighbours' names, says that it sets,
/// clears or toggles bits, but whose description says that it is plain. `modify` on one of those
/// would write back every 1 that it read.
std::vector<std::string> suggest_side_effects(const tilehal::description::device& chip);

}
