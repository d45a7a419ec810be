#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstdint>
#include <type_traits>

// An *index* is the number by which a program picks an array's element, as the manual numbers it.
// A *position* counts the elements from 0, in order of address. If the manual has CH1, CH2 and CH4,
// then CH4 has index 4 and position 2.
//
// In this file, `Array` is a type that describes one array: `Array::array` is its `array_spec`,
// and `Array::title` is its name for error messages.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Reports a constant index that the array lacks. This function has no definition, so calling it
/// stops the compiler, whose error shows this name, the array's name and the valid indices.
template <auto name, auto indices> void index_is_no_element_of_the_array();

template <class Array> using index_name = detail_of<Array, "index">;

/// Whether the indices go up or down by `step` from each element to the next.
constexpr bool counts_by(const array_spec& array, int step) {
  if (!array.numbered)
    return step == 1;
  for (std::uint32_t i = 1; i < array.count; ++i)
    if (array.index_at(i) != array.index_at(i - 1) + static_cast<std::uint32_t>(step))
      return false;
  return true;
}

/// Whether every number from `lowest` to `highest` is an index of the array.
constexpr bool has_indices(const array_spec& array, std::uint64_t lowest, std::uint64_t highest) {
  for (std::uint64_t index = lowest; index <= highest; ++index)
    if (array.position_of(index) == array.count)
      return false;
  return true;
}

/// An index of an array whose elements are numbered out of order, or with gaps: "1,2,4". Like a
/// `bounded`, it is made from a constant, `checked(i)` or `masked(i)`. The constructor searches the
/// list of indices, and keeps the position that it finds.
template <class Array>
class listed_index
    : public number_limits<Array::array.lowest_index(), Array::array.highest_index()> {
  static constexpr std::uint32_t lowest = Array::array.lowest_index();
  static constexpr std::uint32_t highest = Array::array.highest_index();
  static constexpr std::uint32_t count = Array::array.count;
  using name = index_name<Array>;
  struct labels {
    static constexpr part_title title{Array::array.labels};
  };

public:
  using value_type = std::uint32_t;

  template <integer T, class... None TILEHAL_SHOWING(spelling<name>, spelling<labels>)>
  consteval listed_index(T constant TILEHAL_SHOWN(spelling<name>, spelling<labels>), None...)
      : position_{find(constant)} {
    if (position_ == count)
      index_is_no_element_of_the_array<spelling<name>, spelling<labels>>();
  }

  template <unshown_variable T TILEHAL_SHOWING(spelling<name>, spelling<labels>)>
    requires integer<T>
  consteval listed_index(T& given)
      : listed_index{a_run_time_value_must_say_checked_or_masked(given)} {}

  /// Needs no check, because every value of the number's type is an index of this array.
  template <ranged_number T>
    requires(T::minimum >= lowest && T::maximum <= highest &&
             has_indices(Array::array, static_cast<std::uint64_t>(T::minimum), T::maximum))
  constexpr listed_index(T number) : position_{find(number.value())} {}

  template <integer T>
  constexpr listed_index(checked_value<T> given) : position_{find(given.value)} {
    require_in_range(spelling<name>.text, given.value, lowest, highest);
    require(position_ != count, spelling<name>.text, "the array has no element of that number");
  }

  /// Wraps around the range of the indices. A number that lands in a gap picks the first element.
  template <integer T>
  constexpr listed_index(masked_value<T> given)
      : position_{find(wrapped<value_type, lowest, highest>(given.value))} {
    position_ = position_ == count ? 0 : position_;
  }

  [[nodiscard]] constexpr value_type value() const { return indices.all[position_]; }
  constexpr operator value_type() const { return value(); }
  [[nodiscard]] constexpr std::uint32_t position() const { return position_; }

private:
  struct index_list {
    uint_t<bits_needed(highest)> all[count];
  };
  static constexpr index_list indices = [] {
    index_list list{};
    for (std::uint32_t i = 0; i < count; ++i)
      list.all[i] = static_cast<uint_t<bits_needed(highest)>>(Array::array.index_at(i));
    return list;
  }();

  /// Returns the position of the element numbered `index`, or `count` if there is none.
  template <integer T> static constexpr std::uint32_t find(T index) {
    std::uint32_t position = 0;
    while (position < count && !in_range(index, indices.all[position], indices.all[position]))
      ++position;
    return position;
  }

  std::uint32_t position_;
};

/// The type of an index of `Array`: a plain range if the indices are consecutive.
template <class Array>
using array_index = if_t<
    counts_by(Array::array, 1) || counts_by(Array::array, -1),
    bounded<Array::array.lowest_index(), Array::array.highest_index(), subject<index_name<Array>>>,
    listed_index<Array>>;

/// The position of the element that `index` picks.
template <class Array>
TILEHAL_INLINE constexpr std::uint32_t position_of(array_index<Array> index) {
  constexpr std::uint32_t first = Array::array.index_at(0);
  if constexpr (counts_by(Array::array, 1))
    return index.value() - first;
  else if constexpr (counts_by(Array::array, -1))
    return first - index.value();
  else
    return index.position();
}

/// The `Array` for the registers or clusters at `Place`. One index runs through all the elements,
/// even if there are several dimensions.
template <class Place> struct whole_array {
  static constexpr const part_title& title = Place::title;
  static constexpr const array_spec& array = Place::facts.array;
};

/// The `Array` for one dimension, where there are several. Dimension 0 is the outermost.
template <class Place, std::uint32_t Dimension> struct array_dimension {
  static constexpr const part_title& title = Place::title;
  static constexpr array_spec array = [] {
    array_spec one{.count = Place::facts.array.extent(Dimension),
                   .stride = Place::facts.array.stride};
    for (std::uint32_t inner = Dimension + 1; inner < Place::facts.array.rank(); ++inner)
      one.stride *= Place::facts.array.extent(inner);
    return one;
  }();
};

/// The `Array` for dimension `Dimension` at `Place`, whether there is one dimension or several.
template <class Place, std::uint32_t Dimension>
using dimension_of =
    if_t<Place::facts.array.rank() == 1, whole_array<Place>, array_dimension<Place, Dimension>>;

/// The type of an index parameter for the array at `Place`. Clang also tries it on a whole module,
/// which has no row; the constraint makes that a mismatch instead of an error.
template <has_row Place> using place_index = std::type_identity_t<array_index<whole_array<Place>>>;

/// Returns the address distance from an array's first element to the one at `index`. A stride that
/// is a power of two becomes a shift. Given a multiplication, GCC would merge it with the others in
/// the same address, and make slower code.
template <class Address, class Array>
TILEHAL_INLINE constexpr Address element_distance(array_index<Array> index) {
  constexpr std::uint64_t stride = Array::array.stride;
  constexpr unsigned shift = bits_needed(stride) - 1;
  if constexpr (stride != 0 && (stride & (stride - 1)) == 0)
    return Address{position_of<Array>(index)} << shift;
  else
    return Address{position_of<Array>(index)} * static_cast<Address>(stride);
}

}

/// An index of an array of registers or clusters, given as `decltype(array)`: a constant that the
/// compiler checks, `checked(i)` or `masked(i)`. A numbered array keeps the manual's numbers.
template <class Array> using index_of = detail::place_index<detail::place_of<Array>>;

}
