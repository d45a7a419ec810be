#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tilehal.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix::detail {

/// What a host needs to know of a chip. Each chip's host.hpp specializes it, with these members:
///   tile, bar0                   the modules for a Tensix tile on the NoC, and for the PCI BAR
///   windows, window_bytes        the TLB windows that `noc` uses, and their size
///   window_number, last_window   those of them that are not the kernel driver's own
///   aim_window(bar, number, page, x, y)   points one at a page of a tile, with strict ordering
///   prepare_start(tile)          makes T0 start at its usual address, and does what the vendor's
///                                own start-up does to the tile; all cores are held
/// It also overloads `chip_of(tile)` for handles on its tiles.
template <class Chip> struct host_side;

/// The type that `handle` names, in a form from which a call can deduce `Bus`.
template <class Bus, class Module>
using handle_on = basic_handle<Bus, typename tilehal::detail::place_of<Module>::scope>;

/// How errors name a window's number.
struct window_subject {
  static constexpr const char* name = "noc: window";
};

}
