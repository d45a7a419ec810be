#pragma once

#include <tilehal/aie/stalls/waits.hpp>

#include <cstddef>
#include <string>
#include <vector>

// What can be said of an array in which no channel or core is held up. A token that is never sent,
// or never arrives, hangs the firmware and leaves the array so.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Whether anything in `tile` differs from a tile that was never used.
inline bool is_set_up(const tile_reader& tile) {
  for (const channel_state& each : tile.channels)
    if (each.has_work())
      return true;
  const switch_map& map = tile.map->routes;
  for (unsigned n = 0; tile.switch_runs && n < map.outputs.size(); ++n)
    if (tile.get(map.output_on, n) != 0)
      return true;
  return tile.core_shows("Enable") || tile.core_shows("Core_Done") ||
         !tile.valid_descriptors().empty();
}

/// Notes each shim in use that routes the tokens of an id which none of its channels has.
inline void note_unused_token_routes(const array_reader& array, std::vector<std::string>& notes) {
  for (const tile_reader& tile : array.tiles()) {
    if (tile.row != 0 || tile.valid_descriptors().empty())
      continue;
    unsigned id = 0;
    while (id < 32 && !token_route_problem(array, tile, id).empty())
      ++id;
    if (id != 0 && id != 32)
      notes.push_back(tile.name() + " has a route for tokens with id " + std::to_string(id) +
                      ", but none of its channels has that controller id, so a wait for a token "
                      "from one would never end.");
  }
}

/// Adds a possible cause for each channel with a controller id whose token could not arrive.
inline void add_token_faults(const array_reader& array, stall_report& report) {
  bool any_has_id = false;
  for (const tile_reader& tile : array.tiles())
    for (const actor& channel : array_reader::channels_of(tile)) {
      const unsigned id = array.state_of(channel).controller_id;
      if (id == 0)
        continue;
      any_has_id = true;
      if (const std::string problem = token_route_problem(array, tile, id); !problem.empty())
        report.stalls.push_back(
            {.cause = stall_cause::dead_route,
             .chain = {{{channel.column, channel.row},
                        channel.unit(),
                        array.name_of(channel) + " has controller id " + std::to_string(id) +
                            ", but " + problem + ", so a wait for its token would never end."}},
             .is_certain = false});
    }
  // A compiler routes the tokens of every shim, so a spare route alone means nothing.
  if (!any_has_id)
    note_unused_token_routes(array, report.notes);
}

/// Notes what an empty report leaves open.
inline void note_what_is_unseen(const array_reader& array, std::vector<std::string>& notes) {
  bool any_is_set_up = false;
  std::size_t busy_cores = 0;
  for (const tile_reader& tile : array.tiles()) {
    any_is_set_up = any_is_set_up || is_set_up(tile);
    if (tile.has_core() && tile.core_is_enabled() &&
        !core_wait(array, {tile.column, tile.row}).is_held)
      ++busy_cores;
  }
  if (busy_cores != 0)
    notes.push_back(std::to_string(busy_cores) +
                    " core(s) are enabled and show no stall. Registers do not show whether a "
                    "program makes progress.");
  if (!any_is_set_up)
    notes.emplace_back("no channel, descriptor, route or core is set up in the tiles that were "
                       "read, so they may hold no design.");
  else if (!array.is_aie1())
    notes.emplace_back("registers do not show what the firmware waits for, such as a token that no "
                       "task asked for.");
}

}
