#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::model {

/// The generations that are modelled. Every modelled register of AIE2P is as on AIE-ML.
enum class generation : std::uint8_t { aie1, aie_ml };

/// Where an array lies and what it is made of. Row 0 is the shim row; mem tiles come next.
struct shape {
  generation family;
  std::uint64_t base;
  unsigned columns;
  unsigned mem_tile_rows;
  unsigned compute_rows;

  /// How many rows the array has, with the shim row.
  [[nodiscard]] constexpr unsigned rows() const { return 1 + mem_tile_rows + compute_rows; }

  /// The bit of an address at which a tile's row starts.
  [[nodiscard]] constexpr unsigned row_shift() const {
    return family == generation::aie1 ? 18 : 20;
  }

  /// The bit of an address at which a tile's column starts.
  [[nodiscard]] constexpr unsigned column_shift() const { return row_shift() + 5; }
  /// The offset of the shim's register that gates its column.
  [[nodiscard]] constexpr std::uint32_t column_clock_at() const {
    return family == generation::aie1 ? 0x36040 : 0xFFF20;
  }
};

/// The shape of the Versal VC1902.
inline constexpr shape vc1902{generation::aie1, 0x200'0000'0000, 50, 0, 8};
/// The shape of the Versal VE2302.
inline constexpr shape ve2302{generation::aie_ml, 0x200'0000'0000, 17, 1, 2};
/// The shape of the Versal VE2802.
inline constexpr shape ve2802{generation::aie_ml, 0x200'0000'0000, 38, 2, 8};

/// The shape of the NPU of Phoenix and Hawk Point, at the `base` that the platform gives.
constexpr shape npu1(std::uint64_t base) { return {generation::aie_ml, base, 5, 1, 4}; }

/// The shape of the NPU of Strix and Krackan, at the `base` that the platform gives.
constexpr shape npu2(std::uint64_t base) { return {generation::aie_ml, base, 8, 1, 4}; }

}
