#pragma once

#include <tilehal/description/check/finding.hpp>
#include <tilehal/description/names.hpp>

namespace tilehal::inline TILEHAL_ABI::description::detail {

/// The `part` for `named`, which is an item inside `outer`.
template <std::derived_from<item> Item> constexpr part part_of(part outer, const Item& named) {
  outer.named = &named;
  if constexpr (std::same_as<Item, module>)
    outer.in_module = &named;
  else if constexpr (std::same_as<Item, member>)
    outer.in_member = &named;
  else if constexpr (std::same_as<Item, field>)
    outer.in_field = &named;
  return outer;
}

/// Reports each item that repeats the name of an earlier one, in any letter case. The names of an
/// array's elements count too.
template <std::derived_from<item> Item>
constexpr void check_repeated_names(const vector<Item>& items, const part& outer, findings& found) {
  if (items.empty() || (items.size() == 1 && array_of(items[0]) == nullptr))
    return;
  vector<sort_key> keys;
  keys.reserve(items.size());
  for (std::uint32_t i = 0; i < items.size(); ++i) {
    const Item& each = items[i];
    const array_shape* array = array_of(each);
    if (!has_cpp_name(each))
      continue;
    if (!each.identifier.empty() || array == nullptr || array->count > limits::named_elements)
      keys.push_back({name_hash(each.identifier.empty() ? each.name : each.identifier), 0, i});
    else
      for (std::uint32_t position = 0; position < array->count; ++position)
        keys.push_back({name_hash(element_name(each.name, *array, position)), 0, i});
  }
  sort(keys);

  vector<std::uint32_t> repeats; // for each item, 0 or 1 + the index of its earlier twin
  for (std::size_t i = 1, first = 0; i < keys.size(); ++i) {
    if (keys[i].value != keys[first].value) {
      first = i;
      continue;
    }
    while (repeats.size() < items.size())
      repeats.push_back(0);
    repeats[keys[i].entry] = keys[first].entry + 1;
  }
  for (std::size_t i = 0; i < repeats.size(); ++i)
    if (repeats[i] != 0) {
      const Item& twin = items[repeats[i] - 1];
      report(found, "repeated-name", part_of(outer, items[i]), " repeats the name of ", twin.name,
             " on line ", twin.where.line)
          .other = part_of(outer, twin);
    }
}

}
