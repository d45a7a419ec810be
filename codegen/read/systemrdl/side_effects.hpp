#pragma once

#include "read/systemrdl/instance.hpp"

#include <tilehal/description/model.hpp>

// What a design says about its hardware, where that decides which accesses are right.
namespace codegen::systemrdl {

/// The access of `field`, with the effects of its read strobe and of the buffers of its register.
tilehal::access_kind access_with_side_effects(const instance& field, const instance& reg);

/// Whether the hardware is told of each write to `field`, and a store to another field of `reg` is
/// one. No store can avoid that, and writing the present value back does the least harm.
bool is_strobed_by_neighbours(const instance& field, const instance& reg);

/// Whether a counter in `source` can carry from one 32-bit word, or one narrower bus word, into the
/// next, and reading the register again is both needed and harmless. `reg` was made from `source`.
bool needs_rereading(const instance& source, const tilehal::description::member& reg);

}
