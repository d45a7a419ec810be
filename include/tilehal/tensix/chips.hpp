#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/blackhole/chip.hpp>
#include <tilehal/tensix/wormhole/chip.hpp>

#include <concepts>

// A chip is an empty type. Its maps give shared words and instructions the same names, so most of
// the driver is written once. Whatever differs is a set of overloads in the chip's own folder:
// steps.hpp for firmware, and host.hpp for the host.
namespace tilehal::inline TILEHAL_ABI::tensix {

/// One of the chips that the Tensix layer drives.
template <class T>
concept tensix_chip = std::same_as<T, wormhole_b0> || std::same_as<T, blackhole_a0>;

}
