#pragma once

#include <tilehal/description/diagnostic.hpp>

#include <pugixml.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What the readers of XML formats share: a parsed file whose nodes know their lines.
namespace codegen::xml {

class document {
public:
  /// Parses `bytes`, as `read_text` gives them. Adds to `found` an error of kind "xml" if
  /// they are not well-formed, and a diagnostic of kind "encoding" for each line with bytes that do
  /// not fit the encoding. `file` must outlive the diagnostics.
  document(std::string_view bytes, std::string_view file, tilehal::description::diagnostics& found);

  /// The outermost element; a null node if the file is not well-formed. An element's first run of
  /// text is its own `value()` and not a child, so use `text_of` to read text.
  [[nodiscard]] pugi::xml_node root() const { return root_; }

  /// The line on which `node` starts, from 1. It is quickest when called in the file's order.
  [[nodiscard]] std::uint32_t line(pugi::xml_node node) const {
    return line_at(node.offset_debug());
  }

private:
  [[nodiscard]] std::uint32_t line_at(std::ptrdiff_t offset) const;

  std::string text_; ///< the nodes point into it
  std::vector<std::size_t> line_starts_{0};
  mutable std::size_t last_line_ = 0;
  pugi::xml_document tree_;
  pugi::xml_node root_;
};

/// All the text in and below `node`, trimmed, with each run of white space made one space.
std::string text_of(pugi::xml_node node);

}
