#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

template <class Writer> struct index_name {
  static constexpr void append(text_sink auto& out) {
    Writer::append(out);
    append_text(out, ": index");
  }
};

/// An index of `Count` elements, numbered from `First`.
template <std::uint32_t First, std::uint32_t Count, class Writer>
using array_index = bounded<First, std::uint64_t{First} + (Count == 0 ? 0 : Count - 1),
                            subject<index_name<Writer>>>;

template <class Place>
using place_index = std::type_identity_t<
    array_index<Place::node.array.first, Place::node.array.count, place_name<Place>>>;

}

/// An index of an array of registers or clusters, given as `decltype(array)`: a constant that the
/// compiler checks, `checked(i)` or `masked(i)`. A numbered array keeps the manual's numbers.
template <class Array> using index_of = detail::place_index<detail::place_of<Array>>;

}
