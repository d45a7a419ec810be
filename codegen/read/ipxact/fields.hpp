#pragma once

#include "read/ipxact/part_reader.hpp"

namespace codegen::ipxact {

/// Reads the fields and the reset value of a `register` or an `alternateRegister`, into `reg`,
/// whose width and access are set. Throws a `defect` if a field's bits or access cannot be read.
/// That drops the whole register, since a write to another field might harm the unreadable one.
void read_fields(description::member& reg, element& source, const part_reader& reader);

}
