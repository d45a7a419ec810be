#pragma once

#include "support/cpp_names.hpp"

namespace codegen {

/// A field, or one element of an array of fields.
struct field_element {
  const tilehal::description::field* source;
  std::string name;
  std::string cpp; ///< empty for a Reserved field
  std::uint32_t lsb;
};

/// The fields of `reg` that are not omitted, with arrays expanded.
inline std::vector<field_element> field_elements(const tilehal::description::member& reg) {
  std::vector<field_element> elements;
  const std::vector<cpp_name> names = cpp_names(reg.fields);
  for (std::size_t i = 0; i < reg.fields.size(); ++i) {
    const tilehal::description::field& each = reg.fields[i];
    for (std::uint32_t at = 0; !each.omitted && at < each.array.instances(); ++at)
      elements.push_back({&each, std::string{element_name(each.name, each.array, at).view()},
                          names[i].at(at),
                          static_cast<std::uint32_t>(each.lsb + at * each.array.stride)});
  }
  return elements;
}

/// A register that states no fields acts as this one field, which has no name.
inline tilehal::description::field sole_field(const tilehal::description::member& reg) {
  tilehal::description::field whole;
  whole.bits = reg.width;
  whole.access = reg.access;
  whole.is_signed = reg.is_signed;
  whole.locked = reg.locked;
  return whole;
}

}
