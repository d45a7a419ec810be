#pragma once

#include <tilehal/access/index.hpp>
#include <tilehal/access/module.hpp>
#include <tilehal/access/refusal.hpp>
#include <tilehal/access/tile.hpp>

#include <cstdint>
#include <type_traits>

// Computes register addresses without a bus, in a `static_assert` or at run time.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Stops the compiler if a call lacks the tile or the base that its module needs, or gives a tile
/// to a module that has no grid.
template <class M, bool GivesTile, mistake Other = mistake::none>
using location_verdict =
    verdict<traits_of<M>::where.tiled != GivesTile
                ? (GivesTile ? mistake::needs_no_tile : mistake::needs_tile)
            : traits_of<M>::where.relative && !traits_of<M>::has_base ? mistake::needs_base
                                                                      : Other,
            named_by<typename traits_of<M>::site>>;

/// The address of a module with no grid, or of its tile (0, 0).
template <any_module M> TILEHAL_INLINE constexpr std::uint64_t origin([[maybe_unused]] M module) {
  if constexpr (traits_of<M>::has_base) {
    return module.address;
  } else {
    constexpr std::uint64_t address = traits_of<M>::where.address;
    return address;
  }
}

template <any_module M> TILEHAL_INLINE constexpr std::uint64_t origin(M module, tile_of<M> tile) {
  // Most grids span less than 4 GiB, and 32-bit arithmetic is shorter on every target.
  using distance = uint_t<(module_reach<M> <= UINT32_MAX ? 32 : 64)>;
  constexpr auto column_stride = static_cast<distance>(traits_of<M>::where.columns.stride);
  constexpr auto row_stride = static_cast<distance>(traits_of<M>::where.rows.stride);
  return origin(module) + (tile.column.value() * column_stride + tile.row.value() * row_stride);
}

/// How many indices it takes to reach one element of `Scope`, from the top of its module.
template <class Scope> consteval std::uint32_t index_count() {
  if constexpr (Scope::is_array)
    return Scope::facts.array.rank() + index_count<typename Scope::parent::scope>();
  else
    return 0;
}

/// The array dimension that index number `Which` selects from. Index 0 is the outermost.
template <class Scope, std::uint32_t Which> consteval auto pick_dimension() {
  constexpr std::uint32_t outer = index_count<typename Scope::parent::scope>();
  if constexpr (Which < outer)
    return pick_dimension<typename Scope::parent::scope, Which>();
  else
    return dimension_of<Scope, Which - outer>{};
}

template <class Place, std::uint32_t Which>
using nested_dimension = decltype(pick_dimension<typename Place::scope, Which>());
template <class Place, std::uint32_t Which>
using nested_index = std::type_identity_t<array_index<nested_dimension<Place, Which>>>;

template <class Place, std::uint32_t Count>
concept with_indices = index_count<typename Place::scope>() == Count;

template <class Place>
concept in_array = Place::scope::is_array;

/// The offset of `Place` in module `M` when each of its arrays is at its first element. It does not
/// compile if the place is nested in more than `Arrays` arrays, or belongs to another module.
template <class M, class Place, unsigned Arrays, class Culprit = Place>
consteval std::uint64_t offset_in() {
  using scope = typename Place::scope;
  if constexpr (scope::is_array && Arrays != 0)
    return Place::offset + scope::facts.offset +
           offset_in<M, typename scope::parent, Arrays - 1, Culprit>();
  else if constexpr (scope_verdict<typename traits_of<M>::scope, Place, mistake::none,
                                   Culprit>::accepted)
    return Place::offset;
  else
    return 0;
}

}

/// The address of a register, window or cluster; for a field, its register's.
template <any_module M, class Place>
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t address(M module, const Part<Place>& /*part*/) {
  static_cast<void>(detail::location_verdict<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place, 0>();
}

/// The address of a register, window or cluster on one tile of a grid.
template <any_module M, class Place>
  requires(!detail::in_array<Place>)
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t address(M module, const Part<Place>& /*part*/,
                                                           tile_of<M> tile) {
  static_cast<void>(detail::location_verdict<M, true>::accepted);
  return detail::origin(module, tile) + detail::offset_in<M, Place, 0>();
}

/// The address of an array's element, or of a register in that element.
template <any_module M, detail::in_array Place>
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t
address(M module, const Part<Place>& /*part*/, detail::place_index<typename Place::scope> index) {
  static_cast<void>(detail::location_verdict<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place, 1>() +
         detail::element_distance<std::uint64_t, detail::whole_array<typename Place::scope>>(index);
}

/// The address of an array's element, or of a register in it, on one tile of a grid.
template <any_module M, detail::in_array Place>
  requires(detail::traits_of<M>::where.tiled || !detail::with_indices<Place, 2>)
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t
address(M module, const Part<Place>& /*part*/, detail::place_index<typename Place::scope> index,
        tile_of<M> tile) {
  static_cast<void>(detail::location_verdict<M, true>::accepted);
  return detail::origin(module, tile) + detail::offset_in<M, Place, 1>() +
         detail::element_distance<std::uint64_t, detail::whole_array<typename Place::scope>>(index);
}

/// The address of a register that takes two indices, the outermost first. They may be of an array
/// inside an array, or of one array that has two dimensions.
template <any_module M, detail::with_indices<2> Place>
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t address(M module, const Part<Place>& /*part*/,
                                                           detail::nested_index<Place, 0> first,
                                                           detail::nested_index<Place, 1> second) {
  static_cast<void>(detail::location_verdict<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place, 2>() +
         detail::element_distance<std::uint64_t, detail::nested_dimension<Place, 0>>(first) +
         detail::element_distance<std::uint64_t, detail::nested_dimension<Place, 1>>(second);
}

/// The address of a register that takes three indices, the outermost first.
template <any_module M, detail::with_indices<3> Place>
[[nodiscard]] TILEHAL_CALL constexpr std::uint64_t
address(M module, const Part<Place>& /*part*/, detail::nested_index<Place, 0> first,
        detail::nested_index<Place, 1> second, detail::nested_index<Place, 2> third) {
  static_cast<void>(detail::location_verdict<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place, 3>() +
         detail::element_distance<std::uint64_t, detail::nested_dimension<Place, 0>>(first) +
         detail::element_distance<std::uint64_t, detail::nested_dimension<Place, 1>>(second) +
         detail::element_distance<std::uint64_t, detail::nested_dimension<Place, 2>>(third);
}

/// Whether every register of every tile lies in the `size` bytes from `first`.
template <any_module M>
[[nodiscard]] constexpr bool lies_within(M module, std::uint64_t first, std::uint64_t size) {
  constexpr placement where = detail::traits_of<M>::where;
  static_cast<void>(detail::location_verdict<M, where.tiled>::accepted);
  constexpr std::uint64_t lowest = where.lowest() - where.address + detail::extent_in<M>.first;
  const std::uint64_t origin = detail::origin(module);
  return origin + lowest >= first && origin + detail::module_reach<M> - first < size;
}

}
