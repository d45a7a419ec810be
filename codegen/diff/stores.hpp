#pragma once

#include "diff/change_list.hpp"

namespace codegen::diff {

/// Adds a change if some call that compiles for `before` does not compile for `after`, or stores
/// other bits. The fields that a call may name in `before` must have the same bits in `after`.
void compare_stores(const part_changes& changes, const tilehal::description::member& before,
                    const tilehal::description::member& after);

/// A change for each register whose `set_bits`, `clear_bits` or `toggle_bits` no longer compiles,
/// because its alias is now a register's address. Both devices must have their shared parts.
std::vector<change> newly_blocked_aliases(const tilehal::description::device& before,
                                          const tilehal::description::device& after);

}
