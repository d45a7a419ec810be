#pragma once

#include <tilehal/access/module.hpp>
#include <tilehal/core/coord.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>

// From an address back to the manual's names.
namespace tilehal::inline TILEHAL_ABI {

/// What `name_at` found. It is false if no register has the address.
struct named_address {
  bool found = false;
  fixed_text<127> module{}; ///< the module's name
  coord tile{};             ///< the tile, or (0, 0) if the module has no grid
  fixed_text<255> name{};   ///< the register, after any clusters: "CH3.CTRL"

  constexpr explicit operator bool() const { return found; }
};

/// The register of a module or a device that has a byte at `address`. If several registers share
/// the address, it is the first that is not marked as an alternate.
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

}
