#pragma once

#include "read/systemrdl/instance.hpp"
#include "read/systemrdl/source_map.hpp"
#include "support/input_options.hpp"

#include <tilehal/description/model.hpp>

namespace codegen::systemrdl {

/// Fills `out` with the device that an elaborated top addrmap describes. Each addrmap in it becomes
/// a module, and the rest a module named after the top. Throws a `description::diagnostic` past a
/// limit, and a `fault` if the top cannot lie where `options` say.
void make_device(const instance& top, const input_options& options, const source_map& places,
                 tilehal::description::reading& out);

}
