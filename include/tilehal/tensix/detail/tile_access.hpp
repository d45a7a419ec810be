#pragma once

#include <tilehal/core/config.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// The calls of host.hpp for a handle of type `Tile`. That header defines it, so a `kernel_test`
/// that runs only on the model does not compile the maps of the NoC and the PCI BAR.
template <class Tile> struct tile_access;

}
