#pragma once

#include "bringup/backend.hpp"
#include "bringup/request.hpp"

namespace codegen::bringup {

/// `stalls`: opens `bus` for reading, and prints what each held-up channel and core waits for.
/// `is_saved` says that `bus` is no hardware, so that even a gated tile may be read.
void print_stalls(const request& asked, const catalog& device, backend& bus, bool is_saved);

}
