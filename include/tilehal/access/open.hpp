#pragma once

#include <tilehal/access/address.hpp>
#include <tilehal/access/bus.hpp>
#include <tilehal/access/handle.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The `Bus` of the handle that `open` gives, when its argument has the type `Given`.
template <class Given> struct opened_bus {
  using type = handle_bus<std::remove_reference_t<Given>>;
  static_assert(std::is_lvalue_reference_v<Given>,
                "tilehal: a handle borrows its bus, so the bus cannot be a temporary");
};

/// Stops the compiler if the module lacks a tile or a base, or if `Bus` uses addresses as pointers
/// and they cannot reach it.
template <class Bus, class M, bool GivesTile>
using open_verdict =
    location_verdict<M, GivesTile,
                     mistake_if(identity_mapped<Bus> && !traits_of<M>::has_base &&
                                    traits_of<M>::where.address + module_reach<M> > UINTPTR_MAX,
                                mistake::beyond_pointers)>;

/// A handle on `Scope` at a vendor's pointer, on a bus that is no mapping.
template <class Scope, class Bus, class Given>
TILEHAL_INLINE constexpr auto handle_at_pointer([[maybe_unused]] Given& bus,
                                                std::uintptr_t origin) {
  if constexpr (identity_mapped<Bus>) {
    using location = pointer_location<typename Bus::memory, true>;
    return basic_handle<Bus, Scope, location>{location{origin}};
  } else {
    return basic_handle<Bus, Scope>{location_on<Bus>{&bus, origin}};
  }
}

template <class M, class Bus, class Given>
TILEHAL_INLINE constexpr basic_handle<Bus, typename traits_of<M>::scope>
handle_at([[maybe_unused]] Given& bus, std::uint64_t origin) {
  using result = basic_handle<Bus, typename traits_of<M>::scope>;
  using location = location_on<Bus>;
  if constexpr (!reached_by_pointer<Bus>) {
    return result{location{&bus, origin}};
  } else if constexpr (locating<Bus>) {
    constexpr std::uint64_t first = extent_in<M>.first;
    constexpr std::uint64_t word = extent_in<M>.alignment;
    const std::uintptr_t pointer =
        bus.locate(origin + first, origin + extent_in<M>.last) - static_cast<std::uintptr_t>(first);
    require((pointer - origin) % word == 0, traits_of<M>::site::name,
            "the mapping's origin misaligns its widest registers");
    return result{location{pointer}};
  } else {
    if constexpr (requires {
                    requires sizeof(M::address) > sizeof(std::uintptr_t) && traits_of<M>::has_base;
                  })
      require_in_range("direct: address", origin + extent_in<M>.last, 0, UINTPTR_MAX);
    return result{location{static_cast<std::uintptr_t>(origin)}};
  }
}

}

/// A handle on a module that has no grid.
template <class Given, any_module M>
  requires backend<std::remove_reference_t<Given>>
[[nodiscard]] TILEHAL_INLINE constexpr auto open([[maybe_unused]] Given&& bus,
                                                 [[maybe_unused]] M module) {
  using Bus = typename detail::opened_bus<Given>::type;
  static_cast<void>(detail::open_verdict<Bus, M, false>::accepted);
  if constexpr (detail::identity_mapped<Bus> && !detail::traits_of<M>::has_base) {
    constexpr auto address = static_cast<std::uintptr_t>(detail::traits_of<M>::where.address);
    using location = detail::fixed_location<typename Bus::memory, address>;
    return basic_handle<Bus, typename detail::traits_of<M>::scope, location>{location{}};
  } else if constexpr (detail::traits_of<M>::at_pointer && !detail::locating<Bus>) {
    return detail::handle_at_pointer<typename detail::traits_of<M>::scope, Bus>(
        bus, static_cast<std::uintptr_t>(detail::origin(module)));
  } else {
    return detail::handle_at<M, Bus>(bus, detail::origin(module));
  }
}

/// A handle on the registers of `based(cluster, pointer)`. The bus may not be a mapping, which has
/// pointers of its own.
template <class Given, class Place>
  requires backend<std::remove_reference_t<Given>> &&
           (!detail::locating<std::remove_reference_t<Given>>)
[[nodiscard]]
TILEHAL_INLINE constexpr auto open(Given&& bus, based_cluster<Place> cluster) {
  using Bus = typename detail::opened_bus<Given>::type;
  return detail::handle_at_pointer<typename Place::scope, Bus>(
      bus, cluster.address - static_cast<std::uintptr_t>(Place::offset));
}

/// A handle on one tile of a module: `{.column = 3, .row = 2}`, `checked(coord)`, or one of
/// `tiles(module)`.
template <class Given, any_module M>
  requires backend<std::remove_reference_t<Given>>
[[nodiscard]] TILEHAL_CALL constexpr auto open(Given&& bus, M module, tile_of<M> tile) {
  using Bus = typename detail::opened_bus<Given>::type;
  static_cast<void>(detail::open_verdict<Bus, M, true>::accepted);
  return detail::handle_at<M, Bus>(bus, detail::origin(module, tile));
}

}
