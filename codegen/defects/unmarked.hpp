#pragma once

#include <tilehal/description/model.hpp>

#include <string>
#include <vector>

// Facts that vendors' files seldom state. Each function returns overlay lines that state them.
namespace codegen {

/// For fields whose write constraint allows a single value. `write` and `modify` would otherwise
/// give such a field its reset value, or the value read, unless they name it.
std::vector<std::string> suggest_keys(const tilehal::description::device& chip);

/// For the atomic aliases of a chip that is known to have them.
std::vector<std::string> suggest_aliases(const tilehal::description::device& chip);

}
