#pragma once

#include <tilehal/aie/array/generation.hpp>
#include <tilehal/aie/array/grid.hpp>
#include <tilehal/description/model.hpp>

#include <optional>
#include <string_view>

namespace codegen::bringup {

/// The generations that have a built-in device.
inline constexpr tilehal::aie::device_generation described_generations[] = {
    tilehal::aie::device_generation::aie1, tilehal::aie::device_generation::aie_ml,
    tilehal::aie::device_generation::aie2p};

/// The built-in device that has the registers of `kind`.
std::string_view device_for(tilehal::aie::device_generation kind);

/// The generation of one of the three built-in AI Engine devices, and nothing for any other.
std::optional<tilehal::aie::device_generation>
generation_of(const tilehal::description::device& chip);

/// The generation of `chip`. Throws an error that names `what` needs one if it is no AI Engine.
tilehal::aie::device_generation generation_for(std::string_view what,
                                               const tilehal::description::device& chip);

/// Moves the modules of `chip` onto the tiles of `grid`. A file does not say where its partition
/// lies, so every column is taken to have a NoC module.
void place_on(const tilehal::aie::array_grid& grid, tilehal::description::device& chip);

}
