#pragma once

#include <tilehal/access/snapshot.hpp>
#include <tilehal/core/derive_facts.hpp>

#include <cstdint>
#include <utility>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Field number `Index` of the register at `Place`, without its enumerators.
template <class Place, unsigned Index, std::uint32_t Position = 0>
using field_at =
    Field<Place, facts_of(Place::tables::layout, node_at<Place>, Index).code(), No_names, Position>;

template <class Field, class Word, class Visit> constexpr void visit_field(Word raw, Visit& visit) {
  constexpr field_spec spec = spec_of(Field{});
  for (std::uint32_t position = 0; !spec.reserved && position < spec.array.instances();
       ++position) {
    fixed_text<127> name;
    append_element_name(name, spec.name, spec.array, position);
    using rule = typename Field::Traits::rule;
    const auto lsb = static_cast<unsigned>(spec.lsb + position * spec.array.stride);
    visit(name.c_str(), decode<rule>(static_cast<Word>(raw >> lsb & rule::low_mask)));
  }
}

}

/// Calls `visit(name, value)` for each field of a snapshot, and each element of a field array, in
/// the description's order. `name` is the manual's; `value` is a `bool` or an integer.
template <class Place, class Visit>
  requires std::is_invocable_v<Visit&, const char*, bool>
constexpr void for_each_field(const snapshot<Place>& value, Visit&& visit) {
  [&]<unsigned... Index>(std::integer_sequence<unsigned, Index...>) {
    (detail::visit_field<detail::field_at<Place, Index>>(value.raw(), visit), ...);
  }(std::make_integer_sequence<unsigned, detail::node_at<Place>.fields>{});
}

}
