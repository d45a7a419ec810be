#pragma once

#include "read/systemrdl/instance.hpp"
#include "read/systemrdl/settings.hpp"

// The language's rules on instances that are present. Each call throws a `fault` if one is broken.
// A few concern only hardware: a design that breaks those cannot have been built as it is written.
namespace codegen::systemrdl {

/// The rules on one field, with the settings that it was made from.
void check_field(const instance& field, const settings& given);

/// The rules on what a component holds, once its children are placed.
void check_contents(const instance& parent, bool is_top);

/// No two signals of one body are the same kind of reset.
void check_reset_signals(std::span<const instance> siblings);

}
