#pragma once

#include "bringup/records.hpp"
#include "bringup/target.hpp"

#include <string>

// What `read` and `dump` share.
namespace codegen::bringup {

/// Whether reading `found`, under any view of its addresses, changes something.
bool read_has_effect(const catalog& device, const match& found);

/// Whether any of the fields that were asked for can be read.
bool is_readable(const catalog& device, const match& found);

/// Why a viewer must leave a register alone; empty if it need not.
std::string reason_to_skip(const catalog& device, const match& found);

/// The record of a register that is left alone, once for all its tiles.
record skipped_record(const match& found, const std::string& reason);

/// Reads `found` on one tile, and decodes the readable fields that it asks for. Reserved ones
/// appear only if they are not 0, or were named.
record read_record(const catalog& device, target& bus, const match& found, tilehal::coord tile);

}
