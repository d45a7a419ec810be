#pragma once

#include "read/systemrdl/instance.hpp"
#include "read/systemrdl/source_map.hpp"

#include <tilehal/description/model.hpp>

namespace codegen::systemrdl {

/// Fills `out` with the device that an elaborated top addrmap describes. Each addrmap in it becomes
/// a module, and the rest a module named after the top. Throws a `description::diagnostic` past a
/// limit.
void make_device(const instance& top, const source_map& places, tilehal::description::reading& out);

}
