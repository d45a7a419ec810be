#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace codegen {

namespace description = tilehal::description;

/// `description::name_scope`, with a warning for each name that had to gain a number.
template <std::derived_from<description::item> Item>
std::vector<description::scope_name> identifiers_of(const std::vector<Item>& items,
                                                    description::diagnostics& found) {
  std::vector<description::scope_name> names = description::name_scope(items);
  for (const description::scope_name& each : names)
    if (each.renamed)
      found.push_back(
          {description::severity::warning, "renamed", items[each.index].where,
           description::text{"another name has the identifier of ", items[each.index].name,
                             ", so in C++ it is ", each.spelling}});
  return names;
}

/// Whether there is an enumerator that is not omitted.
bool has_enumerators(const std::vector<description::enumerator>& enumerators);

/// Appends the class `name`, which a `tilehal::Field` of up to `bits` bits takes its enumerators
/// from.
void emit_enum(std::string& out, std::string_view name,
               const std::vector<description::enumerator>& enumerators, std::uint32_t bits,
               description::diagnostics& found);

}
