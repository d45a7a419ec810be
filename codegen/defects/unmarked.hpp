#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

// Facts that vendors' files seldom state. Each function returns overlay lines that state them.
namespace codegen {

/// For registers that are described as plain, but whose names say that writing 1 sets, clears or
/// toggles a bit. `modify` on one of those would write back every 1 that it read.
std::vector<std::string> suggest_side_effects(const tilehal::description::device& chip);

/// For fields whose write constraint allows a single value. `write` and `modify` would otherwise
/// give such a field its reset value, or the value read, unless they name it.
std::vector<std::string> suggest_keys(const tilehal::description::device& chip);

/// For the atomic aliases of a chip that is known to have them.
std::vector<std::string> suggest_aliases(const tilehal::description::device& chip);

}
