#pragma once

#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

namespace codegen::bringup {

/// Gives the same answers as `tilehal::enumerator_of`, without searching a long list each time.
class enumerator_index {
public:
  const tilehal::enumerator_spec* operator()(const tilehal::layout_spec& layout,
                                             const tilehal::field_spec& field, std::uint64_t value,
                                             tilehal::enum_usage usage) const {
    if (field.enumerators <= 32)
      return enumerator_of(layout, field, value, usage);
    const lists& known = lists_of(layout.enumerators + field.first_enumerator, field.enumerators);
    const auto same = known.by_value.find(value);
    const auto* exact = same != known.by_value.end() ? among(same->second, value, usage) : nullptr;
    return exact != nullptr ? exact : among(known.inexact, value, usage);
  }

private:
  using list = std::vector<tilehal::enumerator_spec>;
  struct lists {
    std::unordered_map<std::uint64_t, list> by_value;
    list inexact; ///< defaults, and those with bits that do not matter
  };

  static const tilehal::enumerator_spec* among(const list& some, std::uint64_t value,
                                               tilehal::enum_usage usage) {
    tilehal::field_spec field{"", 0, 64};
    field.enumerators = static_cast<std::uint32_t>(some.size());
    return enumerator_of(tilehal::layout_spec{.enumerators = some.data()}, field, value, usage);
  }

  const lists& lists_of(const tilehal::enumerator_spec* first, std::uint32_t count) const {
    const auto [entry, is_new] = lists_.try_emplace(first);
    for (const auto* each = first; is_new && each != first + count; ++each) {
      if (!each->is_default)
        entry->second.by_value[each->value].push_back(*each);
      if (each->is_default || each->dont_care != 0)
        entry->second.inexact.push_back(*each);
    }
    return entry->second;
  }

  mutable std::map<const tilehal::enumerator_spec*, lists> lists_;
};

}
