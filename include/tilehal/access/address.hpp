#pragma once

#include <tilehal/access/index.hpp>
#include <tilehal/access/module.hpp>
#include <tilehal/access/tile.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <type_traits>

// Addresses without a bus, for `static_assert` and for run time alike.
namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// Stops the compiler unless a call gives exactly what a module needs to be located.
template <bool Tiled, bool GivesTile, bool LacksBase> struct location_verdict {
  static_assert(
      GivesTile || !Tiled,
      "tilehal: this module has a grid, so a tile must be given: {.column = c, .row = r}");
  static_assert(!GivesTile || Tiled, "tilehal: this module has no grid, so it takes no tile");
  static_assert(!LacksBase,
                "tilehal: this module's base is given at run time: pass based(module, base)");
  static constexpr bool accepted = true;
};

template <class M, bool GivesTile>
using locatable = location_verdict<traits_of<M>::where.tiled, GivesTile,
                                   traits_of<M>::where.relative && !traits_of<M>::has_base>;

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

template <any_module M, class Place> TILEHAL_INLINE constexpr std::uint64_t offset_in() {
  static_assert(std::is_same_v<typename Place::scope, typename traits_of<M>::scope>,
                "tilehal: this belongs to another module, or to an array and needs an index");
  return Place::offset;
}

/// The distance of an array's element from its first. A shift where it can be: GCC factors a
/// product together with its neighbours into one slower chain.
template <class Place>
TILEHAL_INLINE constexpr std::uint64_t element_distance(place_index<Place> index) {
  constexpr std::uint64_t stride = Place::node.array.stride;
  constexpr std::uint32_t first = Place::node.array.first;
  const std::uint64_t steps = index.value() - first;
  if constexpr (stride != 0 && (stride & (stride - 1)) == 0)
    return steps << std::integral_constant<unsigned, bits_needed(stride) - 1>::value;
  else
    return steps * stride;
}

template <any_module M, class Place>
TILEHAL_INLINE constexpr std::uint64_t offset_in(place_index<typename Place::scope> index) {
  using array = typename Place::scope;
  static_assert(std::is_same_v<typename array::parent::scope, typename traits_of<M>::scope>,
                "tilehal: this belongs to another module, or to an array inside an array");
  return array::start + element_distance<array>(index) + Place::offset;
}

template <class Place>
concept in_array = Place::scope::is_array;

}

/// The address of a register, window or cluster; for a field, its register's.
template <any_module M, class Place>
[[nodiscard]] TILEHAL_INLINE constexpr std::uint64_t address(M module,
                                                             const Part<Place>& /*part*/) {
  static_assert(detail::locatable<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place>();
}

/// The same, on one tile of a grid.
template <any_module M, class Place>
  requires(!detail::in_array<Place>)
[[nodiscard]] TILEHAL_INLINE constexpr std::uint64_t address(M module, const Part<Place>& /*part*/,
                                                             tile_of<M> tile) {
  static_assert(detail::locatable<M, true>::accepted);
  return detail::origin(module, tile) + detail::offset_in<M, Place>();
}

/// The address of an array's element, or of a register in that element.
template <any_module M, detail::in_array Place>
[[nodiscard]] TILEHAL_INLINE constexpr std::uint64_t
address(M module, const Part<Place>& /*part*/, detail::place_index<typename Place::scope> index) {
  static_assert(detail::locatable<M, false>::accepted);
  return detail::origin(module) + detail::offset_in<M, Place>(index);
}

/// The same, on one tile of a grid.
template <any_module M, detail::in_array Place>
[[nodiscard]] TILEHAL_INLINE constexpr std::uint64_t
address(M module, const Part<Place>& /*part*/, detail::place_index<typename Place::scope> index,
        tile_of<M> tile) {
  static_assert(detail::locatable<M, true>::accepted);
  return detail::origin(module, tile) + detail::offset_in<M, Place>(index);
}

/// What `name_at` found. It is false if no register has the address.
struct named_address {
  bool found = false;
  fixed_text<127> module{};
  coord tile{};
  fixed_text<255> name{}; ///< the register, after any clusters: "CH3.CTRL"

  constexpr explicit operator bool() const { return found; }
};

/// The register of a module or a device that has a byte at `address`. Of several views of one
/// address, it is the first that is no alternate.
template <class Described>
  requires requires(const Described& described) { modules_of(described); }
[[nodiscard]] constexpr named_address name_at(const Described& described, std::uint64_t address) {
  named_address result;
  bool settled = false;
  for (const module_spec& module : modules_of(described))
    for_each_register_at(module, address, [&](coord its_tile, const node_path& its_path) {
      if (settled || (result && its_path.node->alternate))
        return;
      result = {.found = true, .tile = its_tile};
      append_text(result.module, module.name);
      append_path_name(result.name, its_path);
      settled = !its_path.node->alternate;
    });
  return result;
}

/// Whether every register of every tile lies in the `size` bytes from `first`.
template <any_module M>
[[nodiscard]] constexpr bool lies_within(M module, std::uint64_t first, std::uint64_t size) {
  constexpr placement where = detail::traits_of<M>::where;
  static_assert(detail::locatable<M, where.tiled>::accepted);
  constexpr std::uint64_t lowest = where.lowest() - where.address + detail::layout_in<M>.begin;
  const std::uint64_t origin = detail::origin(module);
  return origin + lowest >= first && origin + detail::module_reach<M> - first < size;
}

}
