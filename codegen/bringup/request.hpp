#pragma once

#include "support/input_options.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace codegen::bringup {

/// What the user asked of a bring-up command.
struct request {
  input_options inputs{};
  std::vector<std::string> operands{}; ///< the words after the inputs
  std::string tile{};
  std::optional<std::uint64_t> base{}; ///< of the modules that are placed at run time
  std::vector<std::string> modes{};    ///< which of the registers that share an address it means
  bool json = false;
  unsigned radix = 0; ///< of numbers with no 0x: 10, 16, or 0 if not given
};

}
