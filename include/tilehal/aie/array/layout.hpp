#pragma once

#include <tilehal/access/open.hpp>
#include <tilehal/aie/array/quantity.hpp>

#include <cstdint>

// The drivers are templates over a module's layout, and find out from it what the module has. So
// one driver serves every generation, and every device of a generation shares its code.
namespace tilehal::inline TILEHAL_ABI::aie {

/// The registers of a module, given as `decltype(module)`, wherever it lies.
template <any_module M> using layout_of = typename tilehal::detail::traits_of<M>::registers;

/// The enum of the events of a module or a layout.
template <class M>
using event_of = value_of<decltype(std::remove_cvref_t<M>{}.event_generate.event)>;

namespace detail {

/// A layout as an object, to name its registers with.
template <class Layout> inline constexpr Layout map{};

/// How many elements an array of registers or fields has.
template <class Array> constexpr std::uint32_t count_of(Array array) {
  return spec_of(array).array.count;
}

}
}
