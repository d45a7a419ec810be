#pragma once

#include "read/ipxact/part_reader.hpp"

namespace codegen::ipxact {

/// The banks and blocks of a `memoryMap`, as clusters and windows at their offsets in bytes.
std::vector<description::member> read_memory_map(element& map, bool big_endian,
                                                 const part_reader& reader);

}
