#pragma once

#include "read/svd/part_reader.hpp"

namespace codegen::svd {

/// Gives `target` the fields of the register that `reg` reads. `inherited` holds their defaults.
void read_fields(part_reader& reg, const defaults& inherited, member& target);

/// Reports a `<writeConstraint>` on `target`, a register with no fields, which cannot hold one.
void note_unused_constraint(part_reader& reg, const member& target);

}
