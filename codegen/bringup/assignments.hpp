#pragma once

#include "bringup/catalog.hpp"

#include <string>
#include <vector>

namespace codegen::bringup {

/// What to store in one register, on each of its tiles.
struct planned_write {
  match found;
  std::uint64_t offset = 0; ///< of a window's word
  register_bits named{};    ///< the bits that the user gave
  register_bits value{};
  register_bits keep{};
  bool reads = false;

  [[nodiscard]] register_bits value_after(const register_bits& read) const {
    return (read & keep) | value;
  }
};

/// Turns words such as "CTRL Parity=EVEN", "CTRL.Enable=1" and "GO=1" into stores, in their order,
/// by the plan of the library's `modify`, or else of its `write`. Throws what they would refuse.
std::vector<planned_write> plan_writes(const catalog& device, const std::vector<std::string>& words,
                                       bool as_modify);

}
