#pragma once

#include <tilehal/description/names.hpp>

#include <unordered_map>

namespace codegen::defects {

using namespace tilehal::description;

/// Parts whose names repeat, each with the identifier that sets it apart; empty if it needs none.
using identifier_map = std::unordered_map<const item*, std::string_view>;

/// Fills in `wanted` for the parts in and below `scope`, with the identifiers that a header gives.
template <std::derived_from<item> Item>
void choose_identifiers(const std::vector<Item>& scope, identifier_map& wanted, text_pool& texts) {
  bool affected = false;
  for (const Item& each : scope) {
    affected = affected || wanted.contains(&each);
    if constexpr (requires { each.members; })
      choose_identifiers(each.members, wanted, texts);
    if constexpr (requires { each.fields; })
      choose_identifiers(each.fields, wanted, texts);
    if constexpr (requires { each.enumerators; })
      choose_identifiers(each.enumerators, wanted, texts);
  }
  if (!affected)
    return;
  for (scope_name& name : name_scope(scope)) {
    const Item& each = scope[name.index];
    const auto entry = wanted.find(&each);
    if (entry != wanted.end() && name.position == scope_name::whole &&
        (name.renamed || detail::array_of(each) != nullptr))
      entry->second = texts.keep(std::move(name.spelling));
  }
}

}
