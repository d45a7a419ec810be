#pragma once

#include <tilehal/description/model.hpp>
#include <tilehal/description/names.hpp>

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

/// Warns of every name of `chip` that gains a number in C++, as writing its headers would.
void warn_of_renames(const description::device& chip, description::diagnostics& found);

}
