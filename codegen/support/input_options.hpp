#pragma once

#include <string>
#include <vector>

namespace codegen {

/// What to read, and how to treat its defects. Every subcommand takes these.
struct input_options {
  std::vector<std::string> inputs{}; ///< files, folders and names of built-in devices
  std::vector<std::string> overlays{};
  bool strict = false;       ///< warnings are errors
  bool all_warnings = false; ///< repeated diagnostics are not summed up
};

}
