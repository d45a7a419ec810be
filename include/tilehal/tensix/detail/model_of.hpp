#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/model/chip.hpp>

// The model describes each chip by itself. These find its description for the driver's chip.
namespace tilehal::inline TILEHAL_ABI::tensix::detail {

constexpr const model::chip& model_of(wormhole_b0) { return model::wormhole_b0; }
constexpr const model::chip& model_of(blackhole_a0) { return model::blackhole_a0; }

}
