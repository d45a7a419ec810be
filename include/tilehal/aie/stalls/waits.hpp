#pragma once

#include <tilehal/aie/stalls/lock_waits.hpp>
#include <tilehal/aie/stalls/routes.hpp>
#include <tilehal/backend/lookup/hex.hpp>

#include <optional>
#include <string>
#include <vector>

// What each channel and core waits for, one step at a time.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// How likely the end of a route is to be what holds a stream up: 0 not at all, since it waits for
/// that stream itself. A sender needs all of its receivers, and so blames the worst.
inline int blame_receiver(const array_reader& array, const route_end& end) {
  if (!end.who)
    return end.cause == stall_cause::outside ? 2 : 4;
  const tile_reader& tile = array.tile_of(*end.who);
  if (end.who->is == actor::kind::core)
    return tile.core_shows("Stream_Stall_SS0") || tile.core_shows("Stream_Stall_SS1") ? 0 : 3;
  if (!tile.dma_runs)
    return 3;
  const channel_state& state = array.state_of(*end.who);
  const bool is_stuck = !state.active || state.lock_stall || state.release_stall ||
                        state.token_stall || state.switched_off != nullptr ||
                        !state.errors.empty() || !route_tracer::has_its_port(tile, *end.who) ||
                        (array.is_aie1() && tile.get(tile.map->dma.valid, state.descriptor) == 0);
  return is_stuck ? 3 : state.stream_stall || array.is_aie1() ? 0 : 1;
}

/// A receiver needs only one of its senders, and so blames the one that is nearest to sending.
inline int blame_sender(const array_reader& array, const route_end& end) {
  if (!end.who)
    return end.cause == stall_cause::outside ? 2 : 1;
  const tile_reader& tile = array.tile_of(*end.who);
  const bool has_work = end.who->is == actor::kind::core
                            ? tile.core_is_enabled()
                            : tile.dma_runs && array.state_of(*end.who).has_work();
  return has_work ? 4 : 3;
}

/// Where the stream of an MM2S channel goes.
inline std::vector<route_end> destinations_of(const array_reader& array, const actor& sender) {
  const tile_reader& tile = array.tile_of(sender);
  const dma_map& map = tile.map->dma;
  const unsigned id = array.state_of(sender).descriptor;
  const bool has_header = id < map.valid.count() && tile.get(map.sends_packet, id) != 0;
  return route_tracer::destinations(array, tile, route_tracer::port_of(sender),
                                    has_header ? 1U << tile.get(map.packet_id, id) : any_packet);
}

/// The wait of a channel or a core whose stream has these `ends`.
inline wait stream_wait(const array_reader& array, bool sends, const std::vector<route_end>& ends) {
  const auto blame = sends ? blame_receiver : blame_sender;
  const route_end* worst = &ends.front();
  for (const route_end& each : ends)
    worst = blame(array, each) > blame(array, *worst) ? &each : worst;
  const std::string start = sends ? "waits for room" : "waits for data";
  if (blame(array, *worst) == 0)
    return {start + ", though all of its receivers wait for data. The array may still be moving, "
                    "or another packet holds the route."};
  const std::string several =
      ends.size() == 1 ? ""
                       : " Its route has " + std::to_string(ends.size()) +
                             (sends ? " branches, and each must take every word." : " sources.");
  if (!worst->who)
    return {start + ", but " + worst->why + '.' + several, worst->cause};
  return {start + (sends ? " in " : " from ") + array.name_of(*worst->who) + '.' + several,
          {},
          worst->who};
}

inline wait channel_stream_wait(const array_reader& array, const actor& channel) {
  const tile_reader& tile = array.tile_of(channel);
  const bool sends = channel.is == actor::kind::mm2s;
  const port own = route_tracer::port_of(channel);
  if (!route_tracer::has_its_port(tile, channel))
    return {(sends ? "waits for room, but Mux_Config does not give input "
                   : "waits for data, but Demux_Config does not give output ") +
                port_name(own) + " of " + tile.name() + " to the DMA.",
            stall_cause::dead_route};
  if (sends)
    return stream_wait(array, true, destinations_of(array, channel));
  wait found = stream_wait(array, false, route_tracer::sources(array, tile, own));

  // A sender's last words may lie in the switches, behind another branch of its route.
  if (found.next && found.next->is == actor::kind::mm2s && array.tile_of(*found.next).dma_runs &&
      !array.state_of(*found.next).has_work())
    for (const route_end& branch : destinations_of(array, *found.next))
      if (blame_receiver(array, branch) > 2) {
        found.text += " Any words that were sent are held up on another branch: " +
                      (branch.who ? array.name_of(*branch.who) + " takes none" : branch.why) + '.';
        break;
      }
  return found;
}

/// Why the tokens of `tile` with a controller id cannot reach an NPU's firmware, or nothing if they
/// can.
inline std::string token_route_problem(const array_reader& array, const tile_reader& tile,
                                       unsigned id) {
  const std::vector<route_end> ends =
      route_tracer::destinations(array, tile, {port_kind::control, 0}, 1U << id);
  for (const route_end& each : ends)
    if (each.is_firmware)
      return "";
  return ends.front().who ? "its route goes to " + array.name_of(*ends.front().who)
                          : ends.front().why;
}

/// A sentence on the descriptors that lead to `id`, if that is not valid and there are any.
inline std::string way_to_invalid(const tile_reader& tile, unsigned id) {
  if (id < tile.map->dma.valid.count() && tile.get(tile.map->dma.valid, id) != 0)
    return "";
  std::vector<unsigned> before = tile.valid_descriptors();
  std::erase_if(before, [&](unsigned each) { return tile.next_of(each) != id; });
  return before.empty() ? "" : " That is the `next` of " + descriptor_names(before) + '.';
}

inline constexpr const char* lost_a_task = "lost a task, because its queue of four overflowed.";

inline wait channel_wait(const array_reader& array, const actor& channel) {
  const tile_reader& tile = array.tile_of(channel);
  if (!tile.dma_runs)
    return {.text = "has a gated clock.", .cause = stall_cause::stopped, .is_held = false};
  const channel_state& state = array.state_of(channel);
  const std::string descriptor = "descriptor " + std::to_string(state.descriptor);
  if (!state.errors.empty())
    return {"has an error at " + descriptor + ": " + state.errors + '.' +
                way_to_invalid(tile, state.descriptor),
            stall_cause::error};
  if (state.switched_off != nullptr)
    return {.text = std::string{state.switched_off} + '.',
            .cause = stall_cause::stopped,
            .is_held = state.has_work()};
  if (!state.has_work() && state.overflow)
    return {std::string{"is idle. It "} + lost_a_task, stall_cause::queue_overflow};
  if (!state.has_work() && tile.core_is_enabled() && tile.get(tile.map->routes.processor_bus) != 0)
    return {.text = "is idle, and its core has access to the registers that start it.",
            .next = actor{tile.column, tile.row},
            .is_held = false};
  if (!state.has_work())
    return {.text = "is idle: it was never started, or has ended.",
            .cause = stall_cause::idle_channel,
            .is_held = false};
  if (state.descriptor >= tile.map->dma.valid.count())
    return {"is at " + descriptor + ", which does not exist.", stall_cause::error};
  if (array.is_aie1() && state.active && tile.get(tile.map->dma.valid, state.descriptor) == 0)
    return {"has stopped at " + descriptor + ", which is not valid." +
                way_to_invalid(tile, state.descriptor),
            stall_cause::error};

  if (state.lock_stall) {
    if (const std::optional<wait> found = awaited_lock::wait_of(array, channel))
      return *found;
    if (!array.is_aie1())
      return {"shows a wait for a lock, but " + descriptor +
              " could go on now. The array may still be moving, or that descriptor was rewritten."};
  }
  if (state.release_stall)
    return {"cannot release the lock of " + descriptor + ", whose count would leave 0 to 63.",
            stall_cause::lock};
  if (state.token_stall) {
    const std::string problem = token_route_problem(array, tile, state.controller_id);
    if (!problem.empty())
      return {"waits to send a token, but " + problem + '.', stall_cause::dead_route};
    return {"waits until earlier tokens, or counts of finished transfers, are taken.",
            stall_cause::outside};
  }
  if (state.stream_stall)
    return channel_stream_wait(array, channel);
  if (array.is_aie1() && state.active) { // it has no bit for a stall of its stream
    wait found = channel_stream_wait(array, channel);
    found.is_presumed = true;
    if (found.next || found.cause != stall_cause::running)
      return found;
  }
  return {.text = "is running, so this may be no hang.", .is_held = false};
}

inline wait core_wait(const array_reader& array, const actor& core) {
  const tile_reader& tile = array.tile_of(core);
  const auto at_work = [&](const std::string& doing, const std::string& rest) {
    const int counter = tile.get(tile.map->routes.program_counter);
    return wait{doing + ", at PC " + to_hex(static_cast<unsigned>(counter)) + '.' + rest,
                stall_cause::core};
  };
  for (const char* fault : {"Error_Halt", "ECC_Error_Stall"})
    if (tile.core_shows(fault))
      return at_work(std::string{"has stopped with "} + fault, "");
  if (!tile.core_is_enabled())
    return {.text = tile.core_shows("Core_Done") ? "has finished its program." : "is not enabled.",
            .cause = stall_cause::core,
            .is_held = false};
  if (tile.core_shows("Debug_Halt"))
    return at_work("is halted for debugging", "");
  for (const char side : {'S', 'W', 'N', 'E'})
    if (tile.core_shows(std::string{"Lock_Stall_"} + side)) {
      const tile_reader* const holder = memory_of_core(array, tile, side);
      wait found = at_work("waits for a lock of " +
                               (holder != nullptr ? holder->name() : "a tile that is not here"),
                           " Registers do not show which lock a core wants.");
      found.wants_unknown_lock = true;
      return found;
    }
  for (const unsigned number : {0U, 1U}) {
    const port own{port_kind::core, number};
    if (tile.core_shows("Stream_Stall_SS" + std::to_string(number)))
      return stream_wait(array, false, route_tracer::sources(array, tile, own));
    if (tile.core_shows("Stream_Stall_MS" + std::to_string(number)))
      return stream_wait(array, true, route_tracer::destinations(array, tile, own, any_packet));
  }
  if (tile.core_shows("Cascade_Stall_SCD"))
    return at_work("waits for data from its cascade", "");
  if (tile.core_shows("Cascade_Stall_MCD"))
    return at_work("waits for room in its cascade", "");
  wait running =
      at_work("is enabled and shows no stall", " Registers do not show what its program will do.");
  running.is_held = false;
  return running;
}

inline wait wait_of(const array_reader& array, const actor& who) {
  return who.is == actor::kind::core ? core_wait(array, who) : channel_wait(array, who);
}

}
