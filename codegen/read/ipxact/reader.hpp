#pragma once

#include <tilehal/description/model.hpp>

#include <span>
#include <string>

namespace codegen {

/// Reads an IP-XACT component of 2009, 2014 or 2022. Each memory map becomes a module whose base is
/// given at run time. Each of `parameters` is "NAME=VALUE", and overrides one of the component's.
tilehal::description::reading read_ipxact(std::string_view xml, std::string_view file,
                                          std::span<const std::string> parameters = {});

}
