#pragma once

#include "read/formats.hpp"

#include <tilehal/description/model.hpp>

#include <span>
#include <string>

namespace codegen {

/// Reads IP-XACT components of 2009, 2014 or 2022. Each memory map becomes a module whose base is
/// given at run time. Where maps of different components share a name, each gains its component's.
/// Each of `parameters` is "NAME=VALUE", and overrides that parameter in each component that has
/// it.
tilehal::description::reading read_components(std::span<const source_text> files,
                                              std::span<const std::string> parameters = {});

}
