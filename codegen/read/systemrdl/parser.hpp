#pragma once

#include "read/expression/syntax.hpp"

// Text to syntax tree. The nodes point into the text, which has no comments or macros left. Both
// calls throw a `fault` at the first error.
namespace codegen::systemrdl {

/// Parses a SystemRDL file, and gives the `body` that holds its statements.
const expression::node& parse_file(std::string_view text, expression::node_store& nodes);

/// Parses one expression. IP-XACT's are SystemVerilog's as well, so this serves both formats.
const expression::node& parse_expression(std::string_view text, expression::node_store& nodes);

}
