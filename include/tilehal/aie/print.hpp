#pragma once

#include <tilehal/aie/transaction.hpp>
#include <tilehal/backend/trace.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <ostream>

// For a host: unlike the rest of the layer, this needs iostream and a heap.
namespace tilehal::inline TILEHAL_ABI::aie {

/// Writes a line for each operation of `list`, with its tile, register and fields by name.
template <std::size_t Capacity, device Device>
void print(std::ostream& out, const transaction<Capacity>& list, const Device& chip) {
  const address_map names{chip};
  for (const operation& each : list) {
    using enum operation::action;
    if (each.kind == patch) {
      const std::optional<register_site> site = names.find(each.address, 32, true);
      out << "patch " << to_hex(each.address) << "  " << (site ? site->name() : "(no register)")
          << " from argument " << each.argument() << " + " << to_hex(each.argument_offset())
          << '\n';
      continue;
    }
    if (each.kind == wait_token) {
      const coord tile = grid_of(chip).tile_at(each.address);
      out << "wait  token of " << (each.token_is_mm2s() ? "MM2S " : "S2MM ") << each.token_channel()
          << " of tile (" << std::int64_t{tile.column} << ',' << std::int64_t{tile.row} << ")\n";
      continue;
    }
    const bus_action action = each.kind == write          ? bus_action::write
                              : each.kind == write_masked ? bus_action::write_masked
                              : each.kind == poll         ? bus_action::poll
                                                          : bus_action::barrier;
    const bool writing = each.kind == write || each.kind == write_masked;
    out << describe(names, {{each.address, 32, writing, each.value, each.mask}, action}) << '\n';
  }
}

}
