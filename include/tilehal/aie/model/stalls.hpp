#pragma once

#include <tilehal/aie/model/dma.hpp>

#include <cstdint>
#include <optional>
#include <string>

// Finds out why a channel cannot move, by following its stream to where it ends. Each function
// returns an empty string if it finds nothing in the way.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

inline std::string slave_problem(const tile& owner, unsigned slave) {
  if (!owner.switch_runs())
    return "the clock of the switch of " + owner.name() + " is gated";
  if (!slave_is_on(owner, slave))
    return "slave " + owner.kind->slaves.at(slave).name() + " of " + owner.name() + " is off";
  return "";
}

/// Why the channel at the far end of a stream cannot move a word. A partner that is only waiting
/// for the stream is no problem.
inline std::string partner_problem(grid& tiles, tile& owner, channel& partner) {
  const dma engine{tiles, owner, partner};
  const char* const state =
      !owner.memory_runs() ? " has no clock"
      : !partner.busy()   ? (partner.overflow ? " is idle, after its queue overflowed" : " is idle")
      : !engine.enabled() ? " is not enabled"
      : partner.next == phase::stopped                    ? " has stopped"
      : partner.next == phase::acquire && partner.waiting ? " waits for a lock"
                                                          : nullptr;
  return state != nullptr ? engine.name() + state : "";
}

/// Follows the stream from `slave` to every master that it feeds. A slave has only one source, so a
/// circular route must return to `origin`, the queue where the search began, and ends there.
inline std::string downstream_problem(grid& tiles, tile& owner, unsigned slave,
                                      const word_queue* origin = nullptr) {
  if (origin == &owner.at_slave[slave])
    return "";
  if (origin == nullptr)
    origin = &owner.at_slave[slave];
  std::string problem = slave_problem(owner, slave);
  if (problem.empty() && bit(owner.slaves[slave], 30))
    return "slave " + owner.kind->slaves.at(slave).name() + " of " + owner.name() +
           " takes packets";
  if (problem.empty() && owner.fed_by[slave] == 0)
    return "slave " + owner.kind->slaves.at(slave).name() + " of " + owner.name() +
           " feeds no master";
  for (std::uint32_t set = owner.fed_by[slave]; problem.empty() && set != 0; set &= set - 1) {
    const switch_port master = first_master(owner, set);
    tile* const next =
        leads_to_neighbour(master.group) ? tiles.neighbour(owner, master.group) : nullptr;
    if (const std::optional<unsigned> receiver = channel_at(owner, master, false))
      problem = partner_problem(tiles, owner, owner.channels[*receiver]);
    else if (next != nullptr)
      problem = downstream_problem(tiles, *next, next->kind->slaves.index(facing(master)), origin);
    else
      problem = "nothing takes words from master " + master.name() + " of " + owner.name();
  }
  return problem;
}

inline std::string upstream_problem(grid& tiles, tile& receiver, switch_port master) {
  tile* owner = &receiver;
  // No route is longer than the largest array has ports.
  for (unsigned hops = 0; hops < 16384; ++hops) {
    const tile_kind& kind = *owner->kind;
    const std::uint32_t setting = owner->masters[kind.masters.index(master)];
    if (!bit(setting, 31))
      return "master " + master.name() + " of " + owner->name() + " is off";
    if (bit(setting, 30))
      return "no packet has come to master " + master.name() + " of " + owner->name();
    const unsigned index = bits(setting, 4, 0);
    if (std::string problem = slave_problem(*owner, index); !problem.empty())
      return problem;
    if (!owner->at_slave[index].empty())
      return downstream_problem(tiles, *owner, index);
    const switch_port slave = kind.slaves.at(index);
    if (const std::optional<unsigned> sender = channel_at(*owner, slave, true))
      return partner_problem(tiles, *owner, owner->channels[*sender]);
    tile* const before =
        leads_to_neighbour(slave.group) ? tiles.neighbour(*owner, slave.group) : nullptr;
    if (before == nullptr)
      return "nothing sends words to slave " + slave.name() + " of " + owner->name();
    owner = before;
    master = facing(slave);
  }
  return "its route is a circle";
}

inline std::string lock_problem(const dma& engine, const tile_kind& kind, lock_use use) {
  const tile* const where = engine.holder(use.id, kind.locks);
  const unsigned id = use.id % kind.locks;
  if (!use.enabled || where == nullptr || can_acquire(*where, id, use.value))
    return "";
  const std::string which = "waits for lock " + std::to_string(id) + " of " + where->name();
  if (where->locks[id].held)
    return which + ", which is held";
  return which + (use.value < 0 ? " to reach " : " to be ") +
         std::to_string(use.value < 0 ? -use.value : use.value) + "; it is " +
         std::to_string(where->locks[id].value);
}

inline std::string queue_problem(const channel& which) {
  return which.overflow ? "its queue of four overflowed, so a task was lost" : "";
}

inline std::string channel_problem(grid& tiles, tile& owner, channel& which) {
  const dma engine{tiles, owner, which};
  if (!which.busy())
    return "";
  if (!owner.memory_runs())
    return "its clock is gated";
  if (!engine.enabled())
    return "it has work but is not enabled";
  if (which.next == phase::stopped)
    return which.why_stopped;
  if (!which.waiting)
    return "";

  const std::string descriptor = "BD " + std::to_string(which.descriptor) + " ";
  if (which.next == phase::acquire) {
    const std::string problem = lock_problem(engine, *owner.kind, which.loaded.acquire);
    return problem.empty() ? "" : descriptor + problem;
  }
  const tile_kind& kind = *owner.kind;
  const switch_port own = which.to_stream ? slave_of_channel(kind, which.number)
                                          : master_of_channel(kind, which.number);
  if (!which.to_stream && !owner.at_s2mm[which.number].empty())
    return "";
  const std::string problem =
      !reaches_its_port(owner, which) ? (which.to_stream ? "Mux_Config" : "Demux_Config") +
                                            (" does not give " + own.name()) + " to the DMA"
      : which.to_stream ? downstream_problem(tiles, owner, kind.slaves.index(own))
                        : upstream_problem(tiles, owner, own);
  if (problem.empty())
    return "";
  return descriptor + (which.to_stream ? "has sent " : "has received ") +
         std::to_string(which.moved) + " of " + std::to_string(which.loaded.length) +
         " words: " + problem;
}

}
