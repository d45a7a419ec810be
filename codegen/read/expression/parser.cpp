#include "read/expression/parser.hpp"

#include "read/expression/grammar.hpp"

namespace codegen::expression {
namespace grammar {

struct whole_expression : seq<blank, an_expression, need<eof, "an operator">> {};

}

const node& parse_expression(std::string_view text, node_store& nodes) {
  return grammar::tree_of<grammar::whole_expression>(text, nodes);
}

}
