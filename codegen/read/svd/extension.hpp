#pragma once

#include "read/xml/document.hpp"

#include <algorithm>
#include <string>

namespace codegen::svd {

/// The overlay that tilehal's own SVD files hold in `<vendorExtensions>`, for what SVD cannot
/// express; empty if there is none. Blank lines keep each rule on its line of the SVD file, so that
/// errors point there.
inline std::string embedded_overlay(const xml::document& source) {
  std::string overlay;
  std::uint32_t line = 1;
  for (const pugi::xml_node rule :
       source.root().child("vendorExtensions").child("tilehal").children("rule")) {
    const std::uint32_t next = std::max(line + 1, source.line(rule));
    overlay.append(next - line, '\n').append(xml::text_of(rule));
    line = next;
  }
  return overlay.empty() ? overlay : "tilehal overlay 1" + overlay + '\n';
}

}
