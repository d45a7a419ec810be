#pragma once

#include "read/expression/syntax.hpp"

#include <string_view>

namespace codegen::expression {

/// Parses one expression. The nodes point into `text`. Throws a `fault` at the first error.
const node& parse_expression(std::string_view text, node_store& nodes);

}
