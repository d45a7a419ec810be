#pragma once

#include <tilehal/access/place.hpp>
#include <tilehal/core/bounded.hpp>
#include <tilehal/core/failure.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

/// Says where a module lies, and what the manual calls it.
template <class T>
concept module_site = requires {
  static_cast<const char*>(T::name);
  static_cast<placement>(T::where);
};

/// A module: a layout at the address that `Site` gives. Its members are the layout's registers.
template <class Registers, module_site Site> struct TILEHAL_ABI_TAG Module : Registers {};

/// All modules of a device. A mock, a trace or `name_at` takes it.
template <class... Modules> struct TILEHAL_ABI_TAG Device_of{};

/// A module with a base that was given at run time; see `based`.
template <class M, bool AtPointer = false> struct based_module {
  /// The address that takes the place of the description's.
  std::conditional_t<AtPointer, std::uintptr_t, std::uint64_t> address;
};

/// A cluster, or one element of an array of clusters, at a vendor's pointer; see `based`.
template <class Place> struct based_cluster {
  std::uintptr_t address; ///< of the cluster's first byte
};

namespace detail {

template <class T> struct module_traits {};
template <class Registers, class Site> struct module_traits<Module<Registers, Site>> {
  using registers = Registers;
  using site = Site;
  using scope = place_of<Registers>;
  static constexpr const placement& where = Site::where;
  static constexpr bool has_base = false, at_pointer = false;
};
template <class M, bool AtPointer>
struct module_traits<based_module<M, AtPointer>> : module_traits<M> {
  static constexpr bool has_base = true, at_pointer = AtPointer;
};

template <class M> using traits_of = module_traits<std::remove_cvref_t<M>>;
template <class M>
inline constexpr const layout_extent& extent_in = traits_of<M>::scope::tables::extent;

/// The distance from a module's address to its last byte, over all of its tiles.
template <class M>
inline constexpr std::uint64_t module_reach =
    traits_of<M>::where.highest() - traits_of<M>::where.address + extent_in<M>.last;

}

/// A module, or `based(module, base)`.
template <class T>
concept any_module = requires { typename detail::traits_of<T>::site; };

/// The type of a module that has the layout of `M`, given as `decltype(module)`, at `Site`.
template <any_module M, module_site Site>
using instance = Module<typename detail::traits_of<M>::registers, Site>;

/// `module` at a base that is known only at run time. The base is added to a description's
/// `base+OFFSET`, and replaces any other address. Fails if the base is misaligned, or so high that
/// the module's addresses would wrap around.
template <class Registers, class Site, integer Base>
[[nodiscard]] TILEHAL_CALL constexpr based_module<Module<Registers, Site>>
based(Module<Registers, Site> /*module*/, Base base) {
  using M = Module<Registers, Site>;
  constexpr std::uint64_t offset = Site::where.relative ? Site::where.address : 0;
  constexpr std::uint64_t word = detail::extent_in<M>.alignment;
  constexpr std::uint64_t skew = (Site::where.address - offset) % word;
  constexpr const char* name =
      detail::spelling<detail::detail_of<detail::named_by<Site>, "base">>.text;
  require_in_range(name, base, 0, UINT64_MAX - offset - detail::module_reach<M>);
  require(static_cast<std::uint64_t>(base) % word == skew, name,
          "it is not aligned to the registers");
  return {static_cast<std::uint64_t>(base) + offset};
}

/// `module` at a vendor's pointer, such as `USART1`. Nothing is checked, so this costs nothing. As
/// in C, the pointer may not be null; give the address 0 as an integer.
template <class Registers, class Site>
[[nodiscard]] TILEHAL_INLINE based_module<Module<Registers, Site>, true>
based(Module<Registers, Site> /*module*/, const volatile void* pointer) {
  constexpr auto offset =
      static_cast<std::uintptr_t>(Site::where.relative ? Site::where.address : 0);
  return {reinterpret_cast<std::uintptr_t>(pointer) + offset};
}

/// A cluster at a vendor's pointer to it, such as a `PortGroup*`. For an array of clusters, `open`
/// then gives a handle on the element that lies there. Nothing is checked.
template <class Place>
[[nodiscard]] TILEHAL_INLINE based_cluster<Place> based(const Cluster<Place>& /*cluster*/,
                                                        const volatile void* pointer) {
  return {reinterpret_cast<std::uintptr_t>(pointer)};
}

/// The tables that give a module's name, registers and address.
template <any_module M> constexpr module_spec spec_of([[maybe_unused]] const M& module) {
  using traits = detail::traits_of<M>;
  module_spec spec{traits::site::name, traits::scope::tables::layout, traits::where};
  if constexpr (traits::has_base) {
    spec.where.address = module.address;
    spec.where.relative = false;
  }
  return spec;
}

/// A contiguous range of `Count` module tables.
template <std::size_t Count> struct module_list {
  module_spec modules[Count == 0 ? 1 : Count];

  /// The first module's table.
  [[nodiscard]] constexpr const module_spec* data() const { return modules; }

  /// How many modules there are.
  [[nodiscard]] constexpr std::size_t size() const { return Count; }

  /// The first module's table, for a loop over them all.
  [[nodiscard]] constexpr const module_spec* begin() const { return modules; }

  /// The end of the tables.
  [[nodiscard]] constexpr const module_spec* end() const { return modules + Count; }
};

/// The tables of one module, as a range of one.
template <any_module M> constexpr module_list<1> modules_of(const M& module) {
  return {{spec_of(module)}};
}

/// The tables of all of a device's modules.
template <class... Modules>
constexpr module_list<sizeof...(Modules)> modules_of(Device_of<Modules...> /*device*/) {
  return {{spec_of(Modules{})...}};
}

}
