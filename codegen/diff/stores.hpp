#pragma once

#include "diff/change_list.hpp"

namespace codegen::diff {

/// Adds a change if some call that compiles for `before` does not compile for `after`, or stores
/// other bits. The fields that a call may name in `before` must have the same bits in `after`.
void compare_stores(const part_changes& changes, const tilehal::description::member& before,
                    const tilehal::description::member& after);

}
