#pragma once

#include <tilehal/description/names.hpp>

#include <string>
#include <vector>

namespace codegen {

/// What a generated header calls one part.
struct cpp_name {
  std::string whole;                 ///< empty if it has no name there
  std::vector<std::string> elements; ///< empty unless it is an array short enough to name each

  /// The name of the element at `position` if it has one of its own, and otherwise the whole's.
  [[nodiscard]] const std::string& at(std::uint32_t position) const {
    return position < elements.size() ? elements[position] : whole;
  }
};

/// The C++ name of each of `items`, at the same index.
template <std::derived_from<tilehal::description::item> Item>
std::vector<cpp_name> cpp_names(const std::vector<Item>& items) {
  std::vector<cpp_name> names(items.size());
  for (const tilehal::description::scope_name& each : tilehal::description::name_scope(items)) {
    cpp_name& name = names[each.index];
    (each.position == each.whole ? name.whole : name.elements.emplace_back()) =
        each.spelling.view();
  }
  return names;
}

}
