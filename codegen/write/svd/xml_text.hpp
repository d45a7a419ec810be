#pragma once

#include "support/printable.hpp"
#include "support/white_space.hpp"
#include "write/svd/names.hpp"

#include <tilehal/backend/lookup/hex.hpp>

#include <pugixml.hpp>

#include <string>
#include <string_view>

// The few elements that every kind of part has.
namespace codegen::svd_out {

using tilehal::to_hex;

/// Appends `<tag>content</tag>`. The content is printable.
inline void add(pugi::xml_node parent, const char* tag, const std::string& content) {
  parent.append_child(tag).text().set(content.c_str());
}

/// A description on one line, without the characters that XML or a terminal could not take.
inline std::string description_text(std::string_view summary) {
  std::string line = on_one_line(summary);
  for (const std::string_view not_in_xml : {"\uFFFE", "\uFFFF"})
    for (std::size_t at = 0; (at = line.find(not_in_xml, at)) != line.npos;)
      line.replace(at, not_in_xml.size(), "\uFFFD");
  return printable(line);
}

/// Appends the `<dim>` elements if it is an array, then `<name>`, then `<description>` if not
/// empty.
inline void add_heading(pugi::xml_node node, const chosen_name& name, std::string_view summary,
                        const array_shape& array = {}) {
  if (name.is_array) {
    add(node, "dim", std::to_string(array.count));
    add(node, "dimIncrement", to_hex(array.stride));
    if (!name.dim_index.empty())
      add(node, "dimIndex", name.dim_index);
  }
  add(node, "name", name.name);
  if (!summary.empty())
    add(node, "description", description_text(summary));
}

}
