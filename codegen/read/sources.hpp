#pragma once

#include "support/report.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace codegen {

/// The formats that the command reads.
enum class source_format { regs, page, svd, json };

/// One file or built-in device.
struct source {
  std::string name; ///< as diagnostics give it
  source_format format;
  std::string_view builtin_text{}; ///< empty for a file
};

/// The sources that `inputs` name, each once, with a folder's files in the order of their names.
/// Notes in `found` what a folder holds besides. Throws if an input is not there or of no format.
std::vector<source> find_sources(const std::vector<std::string>& inputs,
                                 description::diagnostics& found);

/// The bytes of a file. Throws if it cannot be read, or is past the limit on size.
std::string read_file(const std::string& path);

}
