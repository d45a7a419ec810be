#pragma once

#include "read/svd/part_reader.hpp"

namespace codegen::svd {

/// Makes `reg`, or its only field, signed if its `<dataType>` is. Its fields have been read.
void read_data_type(part_reader& reader, member& reg);

/// Makes a field signed if its `<dataType>` is. SVD gives a field none, but its meaning is clear.
void read_data_type(part_reader& reader, field& target);

}
