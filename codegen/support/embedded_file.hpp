#pragma once

#include <string_view>
#include <vector>

namespace codegen {

/// A file of the source tree, compiled into the command by embed.cmake.
struct embedded_file {
  std::string_view name; ///< without its extension
  std::string_view text;
};

/// `codegen/devices/*.regs`, in the order of their names.
std::vector<embedded_file> builtin_devices();

/// `codegen/write/html/page/*`.
std::vector<embedded_file> reference_page_files();

}
