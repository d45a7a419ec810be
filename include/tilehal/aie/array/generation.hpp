#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The kinds of array, numbered as in AMD's aie-rt driver and in a transaction binary's header.
enum class device_generation : std::uint8_t {
  aie1 = 1,
  aie_ml = 2,
  phoenix = 3, ///< the NPU of Phoenix and Hawk Point
  aie2p = 4,
  strix_a0 = 8,
  strix_b0 = 9,
};

/// The generation whose registers `kind` has: `aie1`, `aie_ml` or `aie2p`.
[[nodiscard]] constexpr device_generation register_generation(device_generation kind) {
  using enum device_generation;
  return kind == phoenix ? aie_ml : kind == strix_a0 || kind == strix_b0 ? aie2p : kind;
}

/// The name of a generation, for people. It is null for a number that is no `device_generation`.
[[nodiscard]] constexpr const char* generation_name(device_generation kind) {
  switch (kind) {
    case device_generation::aie1: return "AIE1";
    case device_generation::aie_ml: return "AIE-ML";
    case device_generation::phoenix: return "AIE-ML (Phoenix)";
    case device_generation::aie2p: return "AIE2P";
    case device_generation::strix_a0: return "AIE2P (Strix A0)";
    case device_generation::strix_b0: return "AIE2P (Strix B0)";
  }
  return nullptr;
}

}
