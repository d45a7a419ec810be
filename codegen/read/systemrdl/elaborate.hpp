#pragma once

#include "read/expression/evaluator.hpp"
#include "read/systemrdl/instance.hpp"

namespace codegen::systemrdl {

/// Makes the tree of instances below `top`: evaluates parameters and properties, places each
/// instance, and checks the language's rules. `arguments` override the top's parameters. Throws a
/// `fault` at the first error.
instance elaborate(const design& whole, const definition& top, const argument_list& arguments,
                   expression::evaluator& values, instance_store& store);

}
