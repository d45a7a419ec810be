#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/bounded.hpp>

#include <cstdint>
#include <type_traits>

// An *index* is the number by which a program picks an array's element, as the manual numbers it.
// A *position* counts the elements from 0, in order of address. `Array` is a type whose static
// `array` is an `array_spec`, and whose `append` writes the array's name.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Has no definition, so the compiler stops at a constant that calls it, and prints its name.
template <auto name, auto indices> void index_is_no_element_of_the_array();

template <class Array> struct index_name {
  static constexpr void append(text_sink auto& out) {
    Array::append(out);
    append_text(out, ": index");
  }
};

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

/// An index of an array whose elements are numbered out of order, or with gaps: "1,2,4". It takes
/// what a `bounded` takes, and looks its position up once.
template <class Array>
class listed_index
    : public number_limits<Array::array.lowest_index(), Array::array.highest_index()> {
  static constexpr std::uint32_t lowest = Array::array.lowest_index();
  static constexpr std::uint32_t highest = Array::array.highest_index();
  static constexpr std::uint32_t count = Array::array.count;
  using name = index_name<Array>;
  struct labels {
    static constexpr void append(text_sink auto& out) {
      for (std::uint32_t i = 0; i < count; ++i) {
        append_text(out, i == 0 ? "" : ",");
        append_decimal(out, Array::array.index_at(i));
      }
    }
  };

public:
  using value_type = std::uint32_t;

  template <integer T, class... None TILEHAL_SHOWING(name, labels)>
  consteval listed_index(T constant, None...) : position_{find(constant)} {
    if (position_ == count)
      index_is_no_element_of_the_array<spelling<name>, spelling<labels>>();
  }

  template <variable T TILEHAL_SHOWING(name, labels)>
    requires integer<T>
  consteval listed_index(T& given)
      : listed_index{a_run_time_value_must_say_checked_or_masked(given)} {}

  /// A number from a range that has no gap in this array needs no check.
  template <ranged_number T>
    requires(T::minimum >= lowest && T::maximum <= highest &&
             has_indices(Array::array, static_cast<std::uint64_t>(T::minimum), T::maximum))
  constexpr listed_index(T number) : position_{find(number.value())} {}

  template <integer T>
  constexpr listed_index(checked_value<T> given) : position_{find(given.value)} {
    require_in_range(subject<name>::name, given.value, lowest, highest);
    require(position_ != count, subject<name>::name, "the array has no element of that number");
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

  /// The position of the element numbered `index`, or `count`.
  template <integer T> static constexpr std::uint32_t find(T index) {
    std::uint32_t position = 0;
    while (position < count && !in_range(index, indices.all[position], indices.all[position]))
      ++position;
    return position;
  }

  std::uint32_t position_;
};

/// The type of an index of `Array`.
template <class Array>
using array_index = std::conditional_t<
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

/// An array of registers or clusters, with all of its dimensions as one.
template <class Place> struct whole_array : place_name<Place> {
  static constexpr const array_spec& array = Place::node.array;
};

/// One dimension of an array that has several. Dimension 0 is the outermost.
template <class Place, std::uint32_t Dimension> struct array_dimension : place_name<Place> {
  static constexpr array_spec array = [] {
    array_spec one{.count = Place::node.array.extent(Dimension),
                   .stride = Place::node.array.stride};
    for (std::uint32_t inner = Dimension + 1; inner < Place::node.array.rank(); ++inner)
      one.stride *= Place::node.array.extent(inner);
    return one;
  }();
};

/// Dimension `Dimension` of the array at `Place`, which may have just one.
template <class Place, std::uint32_t Dimension>
using dimension_of = std::conditional_t<Place::node.array.rank() == 1, whole_array<Place>,
                                        array_dimension<Place, Dimension>>;

// Clang forms this type for a module's root too, before it checks that the scope is an array.
template <class Place>
  requires requires { Place::node; }
using place_index = std::type_identity_t<array_index<whole_array<Place>>>;

/// The distance of an array's element from its first. It is a shift where it can be: GCC factors a
/// product together with its neighbours into one slower chain.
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
