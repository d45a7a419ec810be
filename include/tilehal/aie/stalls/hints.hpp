#pragma once

#include <tilehal/aie/stalls/waits.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Facts that lie beside a chain of waits, and that often explain it. Registers do not show that
// they do, so each is worded as a hint.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// The lengths in bytes of the first few of some descriptors.
inline std::string lengths_of(const tile_reader& tile, const std::vector<unsigned>& ids) {
  constexpr std::size_t most = 8;
  const found_field& length = tile.map->dma.length;
  std::string text;
  for (std::size_t n = 0; n < ids.size() && n < most; ++n) {
    const std::uint64_t words = static_cast<std::uint32_t>(tile.get(length, ids[n]));
    text += (n == 0 ? "" : ", ") + std::to_string(4 * (words + (length.field->minus_one ? 1 : 0)));
  }
  return ids.size() > most ? text + " and more" : text;
}

/// For a chain that ends at an idle channel. That may have done all that it was given, while
/// another expects more.
inline void hint_at_lengths(const array_reader& array, const std::vector<actor>& chain,
                            std::vector<std::string>& hints) {
  std::string lengths;
  for (const actor& who : chain)
    if (const descriptor_chain run = array.chain_of(who); !run.ids.empty())
      lengths += (lengths.empty() ? "" : "; ") + array.name_of(who) + " runs " +
                 lengths_of(array.tile_of(who), run.ids) + (run.is_endless ? " in a loop" : "");
  if (lengths.empty())
    return;
  const tile_reader& last = array.tile_of(chain.back());
  if (const std::vector<unsigned> unrun = array.unrun_descriptors(last); !unrun.empty())
    lengths += "; " + last.name() + " has descriptors of " + lengths_of(last, unrun) +
               " that no channel is running";
  hints.push_back("if it did run, a length along this chain may be wrong, or a `next` or a task "
                  "missing. In bytes, " +
                  lengths + '.');
}

/// Whether a valid descriptor of any tile acquires `lock`.
inline bool is_acquired(const array_reader& array, const lock_place& lock) {
  for (const tile_reader* const tile : users_of_locks(array, *lock.holder))
    for (const unsigned id : tile->valid_descriptors())
      for (const lock_action& each : tile->lock_actions(tile->map->dma.acquire, id))
        if (locate_lock(array, *tile, each.id) == lock)
          return true;
  return false;
}

/// A lock whose count has risen, and that no descriptor acquires.
struct untaken_lock {
  lock_place place;
  std::vector<unsigned> released_by;
};

/// Those of the locks that the descriptors `ids` of `tile` release.
inline std::vector<untaken_lock> untaken_locks(const array_reader& array, const tile_reader& tile,
                                               const std::vector<unsigned>& ids) {
  std::vector<untaken_lock> found;
  for (const unsigned id : ids)
    for (const lock_action& each : tile.lock_actions(tile.map->dma.release, id)) {
      const lock_place lock = locate_lock(array, tile, each.id);
      if (lock.holder == nullptr || lock.value() == 0 || is_acquired(array, lock))
        continue;
      std::size_t n = 0;
      while (n < found.size() && found[n].place != lock)
        ++n;
      if (n == found.size())
        found.push_back({lock, {}});
      found[n].released_by.push_back(id);
    }
  return found;
}

/// For a lock that nothing releases: a release may have gone to another. It says nothing of a
/// tile with a core, whose program would acquire such locks.
inline void hint_at_stray_releases(const array_reader& array, const tile_reader& tile,
                                   std::vector<std::string>& hints) {
  for (const auto& [lock, ids] : untaken_locks(array, tile, tile.valid_descriptors()))
    hints.push_back("lock " + std::to_string(lock.id) + " of " + lock.holder->name() + " is " +
                    std::to_string(lock.value()) +
                    ", and no descriptor acquires it. It is released by " + descriptor_names(ids) +
                    " of " + tile.name() + ", perhaps by mistake.");
}

/// For a chain that ends at a core: whether input has reached its tile.
inline void hint_at_untaken_input(const array_reader& array, const tile_reader& tile,
                                  std::vector<std::string>& hints) {
  for (const actor& channel : array_reader::channels_of(tile))
    if (channel.is == actor::kind::s2mm)
      for (const untaken_lock& each : untaken_locks(array, tile, array.chain_of(channel).ids))
        hints.push_back("lock " + std::to_string(each.place.id) + ", which " +
                        array.name_of(channel) + " releases, is " +
                        std::to_string(each.place.value()) +
                        ", so input may have come that no core has taken.");
}

/// Two channels of a tile seldom run one descriptor on purpose.
inline void hint_at_shared_descriptors(const array_reader& array, const tile_reader& tile,
                                       std::vector<std::string>& hints) {
  const std::vector<actor> channels = array_reader::channels_of(tile);
  for (std::size_t n = 0; n < channels.size(); ++n) {
    const descriptor_chain first = array.chain_of(channels[n]);
    for (std::size_t other = n + 1; other < channels.size() && !first.ids.empty(); ++other)
      for (const unsigned id : array.chain_of(channels[other]).ids) {
        if (!first.has(id))
          continue;
        std::vector<unsigned> entries;
        for (const unsigned unrun : array.unrun_descriptors(tile))
          if (const std::optional<unsigned> next = tile.next_of(unrun); next && first.has(*next))
            entries.push_back(unrun);
        hints.push_back(array.name_of(channels[n]) + " and " + channels[other].unit() +
                        " both run descriptor " + std::to_string(id) +
                        ", so a `next` or a task may name the wrong one." +
                        (entries.empty() ? ""
                                         : " Their chain is also entered from " +
                                               descriptor_names(entries) + '.'));
        break;
      }
  }
}

/// The hints for `chain`, whose last member is in the state `last`.
inline std::vector<std::string> hints_for(const array_reader& array,
                                          const std::vector<actor>& chain, const wait& last) {
  std::vector<std::string> hints;
  const tile_reader& tile = array.tile_of(chain.back());
  hint_at_shared_descriptors(array, tile, hints);
  if (last.next)
    return hints;
  if (last.cause == stall_cause::idle_channel)
    hint_at_lengths(array, chain, hints);
  else if (last.cause == stall_cause::lock && last.lacks == wait::lack::release && !tile.has_core())
    hint_at_stray_releases(array, tile, hints);
  else if (last.cause == stall_cause::core)
    hint_at_untaken_input(array, tile, hints);
  return hints;
}

}
