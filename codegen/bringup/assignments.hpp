#pragma once

#include "bringup/catalog.hpp"

#include <string>
#include <vector>

namespace codegen::bringup {

/// The library's call whose rules a write follows.
enum class write_mode { modify, write, write_from_zero, set_bits, clear_bits, toggle_bits };

/// What to store in one register, on each of its tiles.
struct planned_write {
  match found;              ///< its site is an alias if the store goes to one
  std::uint64_t offset = 0; ///< the word's offset, in a window
  register_bits named{};    ///< the bits that the user gave
  register_bits value{};
  register_bits keep{};    ///< the bits to take from a read
  register_bits toggled{}; ///< the kept bits to invert
  bool reads = false;

  [[nodiscard]] register_bits value_after(const register_bits& read) const {
    return ((read & keep) | value) ^ toggled;
  }
};

/// Turns words such as "CTRL Parity=EVEN", "CTRL.Enable=1" and "GO=1" into stores, in their order.
/// To set, clear or toggle, a field is named alone or with a mask of its bits. Throws if the
/// library would refuse the same call.
std::vector<planned_write> plan_writes(const catalog& device, const std::vector<std::string>& words,
                                       write_mode mode);

}
