#pragma once

#include "read/systemrdl/reader.hpp"

#include <algorithm>

/// Reads SystemRDL without touching the file system. What follows the first form feed in `bytes`
/// is the content of every included file.
inline tilehal::description::reading read_fuzzed_systemrdl(std::string_view bytes,
                                                           std::string_view name) {
  const std::size_t split = std::min(bytes.find('\f'), bytes.size());
  const codegen::source_text file{name, bytes.substr(0, split)};
  return codegen::read_systemrdl_from({&file, 1}, {}, [&](const std::string&) {
    return split != bytes.size() ? std::optional{std::string{bytes.substr(split + 1)}}
                                 : std::nullopt;
  });
}
