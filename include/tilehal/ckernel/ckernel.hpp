#pragma once

// Tenstorrent's compute kernel calls as tt-metal 0.59 has them, on any engine (engine.hpp).
// later_api.hpp adds those of later releases.
//
// On a host, a `ckernel::scoped_engine` chooses the engine for its thread:
//
//   ckernel::scoped_engine bound{engine};
//   ckernel::cb_configure(0, {.address = 0, .page_bytes = 2048, .pages = 2, .format = format});
//   ckernel::tilize_init(0, 2, 16);
//
// Firmware fixes it at compile time, and makes no indirect call. Before the first include of these
// calls, declare the engine at namespace scope and define TILEHAL_CKERNEL_ENGINE as its name.
//
// Every call checks its arguments before it touches a register, and fails by name.

#include <tilehal/ckernel/arguments.hpp>
#include <tilehal/ckernel/buffers.hpp>
#include <tilehal/ckernel/dst.hpp>
#include <tilehal/ckernel/formats.hpp>
#include <tilehal/ckernel/pack_untilize.hpp>
#include <tilehal/ckernel/reduce.hpp>
#include <tilehal/ckernel/tilize.hpp>
#include <tilehal/ckernel/transpose.hpp>
#include <tilehal/ckernel/untilize.hpp>

#if !defined(TILEHAL_CKERNEL_ENGINE)
#include <tilehal/ckernel/scoped_engine.hpp>
#endif
