#pragma once

#include <tilehal/aie/model/bits.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The two registers of the NoC programming interface that open an AIE-ML array's protected
/// registers. Offsets and bits are those of AMD's aie-rt driver.
class protection {
public:
  /// A store at `offset` from the interface's address. Inferred: while it is locked, a store to
  /// the control register is lost.
  void store(std::uint64_t offset, std::uint32_t value) {
    if (offset == 0xC)
      unlocked_ = value == 0xF9E8'D7C6;
    else if (offset == 0x200 && unlocked_)
      control_ = value;
  }

  [[nodiscard]] bool is_open(unsigned column) const {
    return bit(control_, 0) && bits(control_, 7, 1) <= column && column <= bits(control_, 14, 8);
  }

private:
  bool unlocked_ = false;
  std::uint32_t control_ = 0;
};

}
