#pragma once

#include <tilehal/aie/model/grid.hpp>

#include <bit>
#include <cstdint>
#include <optional>
#include <string>

// The stream switch, for circuits; tokens.hpp has its packets. A word leaves a slave once every
// master that it feeds can take it; a slave that is off, or feeds nothing, holds its sender up
// (inferred).
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

constexpr bool leads_to_neighbour(side group) {
  return group >= side::south && group <= side::east;
}

/// The neighbour's port at the other end of a wire.
constexpr switch_port facing(switch_port near) {
  switch (near.group) {
    case side::south: return {side::north, near.number};
    case side::north: return {side::south, near.number};
    case side::west: return {side::east, near.number};
    default: return {side::west, near.number};
  }
}

/// AIE-ML's switches are not full crossbars: a stream that leaves by the side that it came from,
/// or passes through a mem tile, keeps its number (mlir-aie's target model). A shim's inputs from
/// the south reach every output (aie-rt).
constexpr bool is_wired(const tile_kind& kind, switch_port slave, switch_port master) {
  const bool through_mem_tile =
      kind.is_mem_tile && leads_to_neighbour(slave.group) && leads_to_neighbour(master.group);
  return kind.is_aie1 || slave.number == master.number ||
         (kind.is_shim && slave.group == side::south) ||
         (slave.group != master.group && !through_mem_tile);
}

// A shim's switch has no DMA ports. Its MM2S channels feed slaves south 3 and 7, and masters south
// 2 and 3 feed its S2MM channels, each only while its two bits in the mux or demux choose the DMA.
inline constexpr std::uint32_t chooses_dma = 1;

/// The slave that an MM2S channel sends to.
constexpr switch_port slave_of_channel(const tile_kind& kind, unsigned number) {
  return kind.is_shim ? switch_port{side::south, 3 + 4 * number} : switch_port{side::dma, number};
}

/// The master that an S2MM channel receives from.
constexpr switch_port master_of_channel(const tile_kind& kind, unsigned number) {
  return kind.is_shim ? switch_port{side::south, 2 + number} : switch_port{side::dma, number};
}

/// False if a shim's mux or demux cuts this channel off from its port.
inline bool reaches_its_port(const tile& owner, const channel& which) {
  const unsigned lsb = which.to_stream ? 10 + 4 * which.number : 4 + 2 * which.number;
  return !owner.kind->is_shim ||
         bits(which.to_stream ? owner.mux : owner.demux, lsb + 1, lsb) == chooses_dma;
}

/// The index in `owner.channels` of the channel that is wired to `end`: an MM2S channel if `end` is
/// a slave, and an S2MM channel if it is a master.
inline std::optional<unsigned> channel_at(const tile& owner, switch_port end, bool is_slave) {
  const tile_kind& kind = *owner.kind;
  const unsigned first = is_slave ? kind.channels : 0;
  if (end.group == side::dma)
    return first + end.number;
  if (kind.is_shim && end.group == side::south)
    for (unsigned n = 0; n < kind.channels; ++n)
      if ((is_slave ? slave_of_channel(kind, n) : master_of_channel(kind, n)).number ==
              end.number &&
          reaches_its_port(owner, owner.channels[first + n]))
        return first + n;
  return {};
}

inline void configure_master(tile& owner, unsigned index, std::uint32_t value) {
  const tile_kind& kind = *owner.kind;
  const switch_port master = kind.masters.at(index);
  const unsigned slave = bits(value, 4, 0);
  const bool is_circuit = bits(value, 31, 30) == 2;
  if (is_circuit &&
      (slave >= kind.slaves.total() || !is_wired(kind, kind.slaves.at(slave), master)))
    reject(owner.name(),
           {"the switch has no wire from slave ",
            slave < kind.slaves.total() ? kind.slaves.at(slave).name() : text_of({slave}),
            " to master ", master.name()});
  owner.fed_by[bits(owner.masters[index], 4, 0)] &= ~(1U << index);
  owner.fed_by[slave] |= flag(is_circuit, index);
  owner.masters[index] = value;
}

inline bool slave_is_on(const tile& owner, unsigned slave) {
  return owner.switch_runs() && bit(owner.slaves[slave], 31);
}

inline bool slave_accepts(const tile& owner, unsigned slave) {
  return slave_is_on(owner, slave) && !owner.at_slave[slave].full();
}

inline void send(tile& owner, unsigned slave, std::uint32_t word) {
  if (bit(owner.slaves[slave], 30))
    refuse(owner.name(),
           {"packet switching of data at slave ", owner.kind->slaves.at(slave).name()});
  owner.at_slave[slave].push(word);
  owner.occupied |= 1U << slave;
}

inline bool master_accepts(grid& tiles, const tile& owner, switch_port master) {
  if (const std::optional<unsigned> receiver = channel_at(owner, master, false))
    return owner.at_s2mm[*receiver].empty();
  if (master.group == side::core)
    return false;
  if (!leads_to_neighbour(master.group))
    refuse(owner.name(), {"a stream into master ", master.name()});
  if (master.group == side::south && owner.row == 1 && owner.kind->is_aie1)
    refuse(owner.name(), {"a stream into the shim row"});
  const tile* const next = tiles.neighbour(owner, master.group);
  return next != nullptr && slave_accepts(*next, next->kind->slaves.index(facing(master)));
}

/// The lowest master of a set.
inline switch_port first_master(const tile& owner, std::uint32_t set) {
  return owner.kind->masters.at(static_cast<unsigned>(std::countr_zero(set)));
}

/// Moves one word on from each slave that can. Says whether any moved.
inline bool step_switch(grid& tiles, tile& owner) {
  bool moved = false;
  for (std::uint32_t waiting = owner.occupied; waiting != 0; waiting &= waiting - 1) {
    const auto slave = static_cast<unsigned>(std::countr_zero(waiting));
    bool ready = owner.fed_by[slave] != 0 && slave_is_on(owner, slave);
    for (std::uint32_t set = owner.fed_by[slave]; ready && set != 0; set &= set - 1)
      ready = master_accepts(tiles, owner, first_master(owner, set));
    if (!ready)
      continue;

    moved = true;
    const std::uint32_t word = owner.at_slave[slave].pop();
    owner.occupied &= ~flag(owner.at_slave[slave].empty(), slave);
    for (std::uint32_t set = owner.fed_by[slave]; set != 0; set &= set - 1) {
      const switch_port master = first_master(owner, set);
      if (const std::optional<unsigned> receiver = channel_at(owner, master, false)) {
        owner.at_s2mm[*receiver].push(word);
        continue;
      }
      tile& next = *tiles.neighbour(owner, master.group);
      send(next, next.kind->slaves.index(facing(master)), word);
      tiles.wake(next);
    }
  }
  return moved;
}

}
