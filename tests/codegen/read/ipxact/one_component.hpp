#pragma once

#include "read/ipxact/reader.hpp"

/// Reads the one IP-XACT component whose text is `xml`.
inline tilehal::description::reading
read_one_component(std::string_view xml, std::string_view file,
                   std::span<const std::string> parameters = {}) {
  const codegen::source_text only[] = {{file, xml}};
  return codegen::read_components(only, parameters);
}
