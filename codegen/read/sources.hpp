#pragma once

#include "read/formats.hpp"
#include "support/input.hpp"
#include "support/report.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace codegen {

/// One file or built-in device.
struct source {
  std::string name; ///< as diagnostics give it
  const input_format* format;
  std::string_view builtin_text{}; ///< empty for a file
};

/// The sources that `inputs` name, each once, with a folder's files in the order of their names.
/// Adds each folder to `folders`, and a note to `found` for each file in it that is passed over.
/// Throws if an input is missing, or is of no known format.
std::vector<source> find_sources(const std::vector<std::string>& inputs,
                                 std::vector<std::string>& folders,
                                 description::diagnostics& found);

}
