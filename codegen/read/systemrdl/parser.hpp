#pragma once

#include "read/expression/syntax.hpp"

#include <string_view>

namespace codegen::systemrdl {

/// Parses a SystemRDL file, and gives the `body` that holds its statements. The nodes point into
/// `text`, which has no comments or macros left. Throws a `fault` at the first error.
const expression::node& parse_file(std::string_view text, expression::node_store& nodes);

}
