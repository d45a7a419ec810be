#pragma once

#include <tilehal/aie/model/streams.hpp>

#include <bit>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

// A task-complete token is a packet of one word, whose id is its channel's controller id. It enters
// the switch at the control slave, and an NPU's firmware takes it from master south 0 of a shim
// (mlir-aie's control overlay). Here it travels in no time, when the firmware looks for it.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// A bit for each master to which `slave` passes a packet with this id. The first of its four slots
/// that matches names an arbiter and a select, and each master lists those that it serves.
inline std::uint32_t masters_for_packet(const tile& owner, unsigned slave, std::uint32_t id) {
  if (!slave_is_on(owner, slave))
    return 0;
  if (!bit(owner.slaves[slave], 30))
    return owner.fed_by[slave];
  for (const std::uint32_t slot : owner.slots[slave]) {
    if (!bit(slot, 8) || ((id ^ bits(slot, 28, 24)) & bits(slot, 20, 16)) != 0)
      continue;
    std::uint32_t set = 0;
    for (unsigned master = 0; master < owner.kind->masters.total(); ++master) {
      const std::uint32_t setting = owner.masters[master];
      // A token is all header, so a master that drops headers loses it.
      set |= flag(bits(setting, 31, 30) == 3 && !bit(setting, 7) &&
                      bits(setting, 2, 0) == bits(slot, 2, 0) && bit(setting, 3 + bits(slot, 5, 4)),
                  master);
    }
    return set;
  }
  return 0;
}

inline std::uint32_t controller_id(const channel& of) { return bits(of.control, 12, 8); }

/// The last tile that a channel's token reaches, or null if it reaches the firmware.
inline const tile* token_lost_in(grid& tiles, const tile& owner, const channel& sender) {
  std::vector<std::pair<const tile*, unsigned>> reached{
      {&owner, owner.kind->slaves.index({side::control, 0})}};
  for (std::size_t n = 0; n < reached.size(); ++n) {
    const tile& here = *reached[n].first;
    for (std::uint32_t set = masters_for_packet(here, reached[n].second, controller_id(sender));
         set != 0; set &= set - 1) {
      const switch_port master = first_master(here, set);
      if (here.kind->is_shim && master.group == side::south && master.number == 0)
        return nullptr;
      const tile* const next =
          leads_to_neighbour(master.group) ? tiles.neighbour(here, master.group) : nullptr;
      if (next == nullptr)
        continue;
      const std::pair entry{next, next->kind->slaves.index(facing(master))};
      bool is_new = true;
      for (const auto& earlier : reached)
        is_new = is_new && earlier != entry;
      if (is_new)
        reached.push_back(entry);
    }
  }
  return reached.back().first;
}

inline bool take_token(grid& tiles, const tile& owner, channel& sender) {
  if (sender.tokens == 0 || token_lost_in(tiles, owner, sender) != nullptr)
    return false;
  --sender.tokens;
  return true;
}

/// Why a token that the channel has sent cannot arrive, or nothing.
inline std::string token_problem(grid& tiles, const tile& owner, const channel& sender) {
  const tile* const last = sender.tokens == 0 ? nullptr : token_lost_in(tiles, owner, sender);
  return last == nullptr ? ""
                         : "it has sent a token with controller id " +
                               std::to_string(controller_id(sender)) + ", but " + last->name() +
                               " has no packet route for that id towards the firmware";
}

}
