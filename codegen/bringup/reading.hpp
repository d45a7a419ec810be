#pragma once

#include "bringup/records.hpp"
#include "bringup/target.hpp"

#include <string>

// Which registers may be read, and the records of those that are.
namespace codegen::bringup {

/// Whether reading `found` has or may have a side effect, in it or in another register at its
/// addresses.
bool read_has_effect(const catalog& device, const match& found);

/// Whether reading `found` may have a side effect in another register at its addresses, which
/// `--mode` has not ruled out.
bool read_disturbs_alternate(const catalog& device, const match& found);

/// Whether any of the fields that were asked for can be read.
bool is_readable(const catalog& device, const match& found);

/// Why `read` and `dump` must skip a register; empty if they can read it.
std::string reason_to_skip(const catalog& device, const match& found);

/// The record of a skipped register. One record stands for all its tiles.
record skipped_record(const match& found, const std::string& reason);

/// Reads `found` on one tile, and decodes the readable fields that it asks for. Reserved ones
/// appear only if they are not 0, or were named.
record read_record(const catalog& device, target& bus, const match& found, tilehal::coord tile);

}
