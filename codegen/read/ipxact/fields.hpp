#pragma once

#include "read/ipxact/part_reader.hpp"

namespace codegen::ipxact {

/// Reads the fields and the reset value of a `register` or an `alternateRegister`, into `reg`,
/// whose width and access are set. Throws a `defect` if the bits or the access of a field are in
/// doubt, since a write to any other field would then be a guess.
void read_fields(description::member& reg, element& source, const part_reader& reader);

}
