#pragma once

#include <tilehal/aie/stalls/array_reader.hpp>
#include <tilehal/aie/stalls/report.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

// Finds who could release the lock that a channel waits for.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// What one channel or core is doing.
struct wait {
  /// What is missing for a lock: any release, or a channel to run the descriptors that have one.
  enum class lack : std::uint8_t { nothing, release, channel };

  std::string text;                         ///< it follows the actor's name
  stall_cause cause = stall_cause::running; ///< counts only if there is no `next`
  std::optional<actor> next{};              ///< whom it waits for
  bool is_held = true;                      ///< it is reported, even if nothing waits for it
  bool is_presumed = false; ///< it shows no stall, and is held only if its chain ends in a fault
  bool wants_unknown_lock = false; ///< it is a core that waits for a lock
  lack lacks = lack::nothing;
  std::string hint{};
};

inline std::string joined(const std::vector<std::string>& names) {
  std::string text;
  for (const std::string& name : names)
    text += (text.empty() ? "" : &name == &names.back() ? " and " : ", ") + name;
  return text;
}

/// Such as "descriptor 2" or "descriptors 2 and 3".
inline std::string descriptor_names(const std::vector<unsigned>& ids) {
  std::vector<std::string> numbers;
  numbers.reserve(ids.size());
  for (const unsigned id : ids)
    numbers.push_back(std::to_string(id));
  return (ids.size() == 1 ? "descriptor " : "descriptors ") + joined(numbers);
}

/// A lock, by its number in the tile that has it.
struct lock_place {
  const tile_reader* holder; ///< null if that tile is gated, or is not one of those read
  unsigned id;

  friend bool operator==(const lock_place&, const lock_place&) = default;

  [[nodiscard]] int value() const { return holder->get(holder->map->dma.lock_value, id); }
};

/// The lock that `user` calls `id`. A mem tile counts its west neighbour's locks first, then its
/// own, and then its east neighbour's.
inline lock_place locate_lock(const array_reader& array, const tile_reader& user, unsigned id) {
  const unsigned locks = user.map->dma.lock_value.count();
  const int east = array.is_mem_tile(user) ? static_cast<int>(id / locks) - 1 : 0;
  const tile_reader* const holder = east > 1 ? nullptr : array.beside(user, east, 0);
  return {holder != nullptr && holder->dma_runs ? holder : nullptr, id % locks};
}

/// The tiles whose descriptors reach the locks of `holder`, itself first.
inline std::vector<const tile_reader*> users_of_locks(const array_reader& array,
                                                      const tile_reader& holder) {
  std::vector<const tile_reader*> users;
  for (const int east : {0, -1, 1})
    if (const tile_reader* const tile = array.beside(holder, east, 0);
        tile != nullptr && tile->dma_runs && (east == 0 || array.is_mem_tile(*tile)))
      users.push_back(tile);
  return users;
}

/// The tile whose memory and locks a core reaches in direction 'S', 'W', 'N' or 'E', or null. Its
/// own lies to the east, but in AIE1's even rows to the west (aie-rt's loader of programs).
inline const tile_reader* memory_of_core(const array_reader& array, const tile_reader& core,
                                         char side) {
  const int own_is_west = array.is_aie1() && core.row % 2 == 0 ? 1 : 0;
  const tile_reader* const found = side == 'S' || side == 'N'
                                       ? array.beside(core, 0, side == 'N' ? 1 : -1)
                                       : array.beside(core, own_is_west - (side == 'W' ? 1 : 0), 0);
  return found != nullptr && found->has_core() ? found : nullptr;
}

/// The lock that one channel waits to acquire.
class awaited_lock {
public:
  /// What `channel` waits for, or nothing if each lock of its descriptor could be acquired now.
  static std::optional<wait> wait_of(const array_reader& array, const actor& channel) {
    const tile_reader& tile = array.tile_of(channel);
    const unsigned descriptor = array.state_of(channel).descriptor;
    const std::vector<lock_action> wanted = tile.lock_actions(tile.map->dma.acquire, descriptor);
    for (const lock_action& each : wanted) {
      const std::string start = "waits at descriptor " + std::to_string(descriptor) + " for lock ";
      const auto [holder, id] = locate_lock(array, tile, each.id);
      if (holder == nullptr)
        return wait{start + std::to_string(each.id) +
                        ", whose tile is gated or not in these columns.",
                    stall_cause::outside};
      const awaited_lock lock{array, channel, *holder, {id, each.value}};
      if (lock.is_available())
        continue;
      wait found = lock.releaser();
      found.text =
          start + std::to_string(id) + (holder == &tile ? "" : " of " + holder->name()) +
          lock.condition() + found.text +
          (wanted.size() > 1 ? " Registers do not show which of its two buffers is next." : "");
      if (const int count = each.value.value_or(0); count > 0 && lock.is_too_high())
        found.hint = "an acquire of " + std::to_string(count) + " waits for exactly that count; -" +
                     std::to_string(count) + " waits for at least as much, and takes it.";
      return found;
    }
    return {};
  }

private:
  awaited_lock(const array_reader& array, const actor& waiter, const tile_reader& holder,
               lock_action wanted)
      : array_{array}, waiter_{waiter}, holder_{holder}, wanted_{wanted},
        value_{holder.get(holder.map->dma.lock_value, wanted.id)},
        is_taken_{holder.get(holder.map->dma.lock_held, wanted.id) != 0} {}

  [[nodiscard]] bool is_available() const {
    const int wanted = wanted_.value.value_or(value_);
    return !is_taken_ && (wanted < 0 ? value_ >= -wanted : value_ == wanted);
  }

  [[nodiscard]] std::string condition() const {
    if (is_taken_)
      return ", which is held. ";
    const int wanted = wanted_.value.value_or(0);
    return (wanted < 0 ? " to reach " + std::to_string(-wanted)
                       : " to be " + std::to_string(wanted)) +
           "; it is " + std::to_string(value_) + ". ";
  }

  /// Whether the count is past the exact value that is wanted.
  [[nodiscard]] bool is_too_high() const {
    const int wanted = wanted_.value.value_or(0);
    return !array_.is_aie1() && wanted >= 0 && value_ > wanted;
  }

  /// What descriptor `id` of `tile` does to this lock, of the acquires or releases in `fields`.
  [[nodiscard]] std::vector<lock_action> actions_of(const tile_reader& tile, unsigned id,
                                                    const lock_fields (&fields)[2]) const {
    std::vector<lock_action> actions = tile.lock_actions(fields, id);
    std::erase_if(actions, [&](const lock_action& each) {
      return locate_lock(array_, tile, each.id) != lock_place{&holder_, wanted_.id};
    });
    return actions;
  }

  /// Whether descriptor `id` of `tile` changes the lock in a way that brings the wait nearer its
  /// end.
  [[nodiscard]] bool is_helped_by(const tile_reader& tile, unsigned id) const {
    for (const lock_action& each : actions_of(tile, id, tile.map->dma.release))
      if (array_.is_aie1() ? is_taken_ || each.value == wanted_.value
                           : (each.value.value_or(0) < 0) == is_too_high())
        return true;
    if (is_too_high())
      for (const lock_action& each : actions_of(tile, id, tile.map->dma.acquire))
        if (each.value.value_or(0) < 0)
          return true;
    return false;
  }

  /// What the descriptors and channels within reach could do for the lock.
  struct candidates {
    std::vector<actor> channels;      ///< whose present chain helps
    std::vector<std::string> unrun;   ///< each tile's descriptors that would, in no present chain
    std::vector<std::string> may_run; ///< channels beside those, with tasks still queued
    bool any_releases = false;        ///< a descriptor releases it, whether that helps or not
  };

  void search(const tile_reader& tile, candidates& found) const {
    for (const unsigned id : tile.valid_descriptors())
      found.any_releases =
          found.any_releases || !actions_of(tile, id, tile.map->dma.release).empty();
    for (const actor& channel : array_reader::channels_of(tile))
      for (const unsigned id : array_.chain_of(channel).ids)
        if (is_helped_by(tile, id)) {
          found.channels.push_back(channel);
          break;
        }
    std::vector<unsigned> unrun = array_.unrun_descriptors(tile);
    std::erase_if(unrun, [&](unsigned id) { return !is_helped_by(tile, id); });
    if (unrun.empty())
      return;
    found.unrun.push_back(descriptor_names(unrun) +
                          (&tile == &holder_ ? "" : " of " + tile.name()));
    for (const actor& channel : array_reader::channels_of(tile))
      if (channel != waiter_ && array_.state_of(channel).queued != 0)
        found.may_run.push_back(array_.name_of(channel));
  }

  /// Says that no other channel's present chain helps.
  [[nodiscard]] std::string why_no_channel(const candidates& found) const {
    const std::string helps = is_too_high() ? "lowers it" : "releases it";
    if (!found.unrun.empty())
      return "No channel is running a descriptor that " + helps + ", as " + joined(found.unrun) +
             " would";
    if (!found.channels.empty())
      return is_too_high() ? "Only its own descriptors lower it"
                           : "Only its own descriptors release it";
    if (is_too_high() || !found.any_releases)
      return "No descriptor " + helps;
    return array_.is_aie1() ? "No descriptor releases it with that value"
                            : "No descriptor raises it";
  }

  /// The enabled cores that reach the lock, the holder's own first.
  [[nodiscard]] std::vector<actor> enabled_cores() const {
    constexpr int steps[][2] = {{0, 0}, {0, -1}, {-1, 0}, {0, 1}, {1, 0}};
    std::vector<actor> cores;
    for (const auto& step : steps)
      if (const tile_reader* const core = array_.beside(holder_, step[0], step[1]);
          core != nullptr && core->core_is_enabled())
        for (const char side : {'S', 'W', 'N', 'E'})
          if (memory_of_core(array_, *core, side) == &holder_)
            cores.push_back({core->column, core->row});
    return cores;
  }

  /// A wait for the first of `all`, which could each release the lock.
  [[nodiscard]] wait one_of(const std::string& start, const std::vector<actor>& all) const {
    std::vector<std::string> names;
    names.reserve(all.size());
    for (const actor& each : all)
      names.push_back(array_.name_of(each));
    return {start + joined(names) +
                (all.size() == 1 ? "." : "; registers do not show which of them will."),
            {},
            all.front()};
  }

  [[nodiscard]] wait releaser() const {
    candidates found;
    for (const tile_reader* const tile : users_of_locks(array_, holder_))
      search(*tile, found);

    // A channel that is still moving comes first, since then there is no hang.
    std::vector<actor> others;
    for (const actor& each : found.channels) {
      const channel_state& state = array_.state_of(each);
      if (each != waiter_)
        others.insert(state.lock_stall || state.stream_stall ? others.end() : others.begin(), each);
    }
    if (!others.empty())
      return one_of(is_too_high() ? "It is lowered by " : "It is released by ", others);

    std::string text = why_no_channel(found);
    if (!found.may_run.empty())
      text += " (registers do not show the tasks still queued on " + joined(found.may_run) + ")";
    if (const std::vector<actor> cores = enabled_cores(); !cores.empty())
      return one_of(text + ", which leaves ", cores);
    if (holder_.core_shows("Core_Done"))
      return one_of(text + ", which leaves ", {{holder_.column, holder_.row}});
    return {.text = text + (holder_.has_core() ? ", and its core is not enabled." : "."),
            .cause = stall_cause::lock,
            .lacks = found.unrun.empty() ? wait::lack::release : wait::lack::channel};
  }

  const array_reader& array_;
  actor waiter_;
  const tile_reader& holder_;
  lock_action wanted_;
  int value_;
  bool is_taken_;
};

}
