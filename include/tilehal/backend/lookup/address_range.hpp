#pragma once

#include <tilehal/backend/lookup/hex.hpp>
#include <tilehal/backend/lookup/module_list.hpp>

#include <cstdint>
#include <string>

namespace tilehal::inline TILEHAL_ABI {

/// The addresses from `first` to `last`, both included.
struct address_range {
  std::uint64_t first;
  std::uint64_t last;

  /// Whether all of `other` lies in it.
  [[nodiscard]] constexpr bool contains(address_range other) const {
    return first <= other.first && other.first <= other.last && other.last <= last;
  }

  /// Whether it shares an address with `other`.
  [[nodiscard]] constexpr bool overlaps(address_range other) const {
    return first <= other.last && other.first <= last;
  }

  /// The range in hexadecimal: "0x1000..0x1fff".
  [[nodiscard]] std::string text() const { return to_hex(first) + ".." + to_hex(last); }

  /// The smallest range that holds both.
  friend constexpr address_range operator|(address_range a, address_range b) {
    return {a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
  }
  friend constexpr bool operator==(address_range, address_range) = default;
};

namespace detail {

inline constexpr address_range no_addresses{UINT64_MAX, 0};

inline address_range registers_of(const module_spec& module, coord tile) {
  const std::uint64_t base = module.where.address_of(tile);
  if (module.layout.end == module.layout.begin)
    return no_addresses;
  return {base + module.layout.begin,
          base + module.layout.end - 1 + module.layout.aliases.furthest()};
}

}

/// The smallest range that holds every register of some modules or devices, on all their tiles,
/// with their aliases.
template <module_source... Sources> address_range range_of(const Sources&... sources) {
  address_range all = detail::no_addresses;
  for (const module_spec& each : detail::absolute_modules(sources...))
    all = all | detail::registers_of(each, {each.where.columns.first, each.where.rows.first}) |
          detail::registers_of(each, {each.where.columns.last, each.where.rows.last});
  require(all != detail::no_addresses, "range_of", "these modules have no registers");
  return all;
}

/// The smallest range that holds the registers of the tiles from `first` to `last`, as a rectangle.
/// Modules with no tile there are left out, and it fails if no module has one.
template <module_source... Sources>
address_range range_of_tiles(coord first, coord last, const Sources&... sources) {
  address_range all = detail::no_addresses;
  for (const module_spec& each : detail::absolute_modules(sources...))
    each.where.for_each_tile([&](coord each_tile) {
      if (each.where.tiled && first.column <= each_tile.column && each_tile.column <= last.column &&
          first.row <= each_tile.row && each_tile.row <= last.row)
        all = all | detail::registers_of(each, each_tile);
    });
  require(all != detail::no_addresses, "range_of_tiles", "no tile lies in that rectangle");
  return all;
}

}
