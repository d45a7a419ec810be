#pragma once

#include <tilehal/access/snapshot.hpp>

#include <boost/hana/for_each.hpp>
#include <boost/hana/range.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// Calls `visit(name, value)` for each field of a snapshot, and each element of a field array, in
/// the description's order. `name` is the manual's; `value` is a `bool` or an integer.
template <class Place, class Visit>
  requires std::is_invocable_v<Visit&, const char*, bool>
constexpr void for_each_field(const snapshot<Place>& value, Visit&& visit) {
  namespace hana = boost::hana;
  constexpr std::uint32_t first = Place::node.first_field;
  hana::for_each(hana::range_c<std::uint32_t, first, first + Place::node.fields>, [&](auto index) {
    using traits = detail::field_traits<Place, decltype(index)::value, any_element, No_names>;
    constexpr field_spec spec = traits::spec;
    for (std::uint32_t position = 0; !spec.reserved && position < spec.array.instances();
         ++position) {
      fixed_text<127> name;
      append_element_name(name, spec.name, spec.array, position);
      visit(name.c_str(), detail::extract(value.raw(), field_element<traits>{position}));
    }
  });
}

}
