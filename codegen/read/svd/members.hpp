#pragma once

#include "read/svd/part_reader.hpp"

namespace codegen::svd {

/// The registers and clusters of the peripheral or cluster that `owner` reads.
std::vector<member> read_members(const part_reader& owner, const defaults& inherited);

}
