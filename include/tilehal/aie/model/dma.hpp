#pragma once

#include <tilehal/aie/model/locks.hpp>
#include <tilehal/aie/model/streams.hpp>

#include <cstdint>
#include <cstring>
#include <string>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// One DMA channel at work. For each descriptor it acquires the lock, moves the words, releases
/// the lock, and goes on to the next descriptor or the next entry of its queue.
class dma {
public:
  dma(grid& tiles, tile& owner, channel& which) : tiles_{tiles}, owner_{owner}, state_{which} {}

  /// A store to the channel's control register. Reset drops all of its work (inferred).
  void control(std::uint32_t value) {
    if (!owner_.kind->is_aie1 && (value & 0x3'0018) != 0)
      refuse(name(), {bit(value, 4)   ? "compression"
                      : bit(value, 3) ? "out-of-order mode"
                                      : "finish on TLAST"});
    if (owner_.kind->is_shim && bits(value, 2, 1) != 0)
      refuse(name(), {"pausing"});
    if (bit(value, 1))
      state_ = {.to_stream = state_.to_stream, .number = state_.number};
    state_.control = value;
  }

  /// A store to its start queue, which holds four entries.
  void enqueue(std::uint32_t value) {
    if (bit(state_.control, 1))
      return;
    if (state_.queue.size() == 4)
      state_.overflow = true;
    else
      state_.queue.push_back({bits(value, owner_.kind->is_mem_tile ? 5 : 3, 0),
                              owner_.kind->is_aie1 ? 1 : bits(value, 23, 16) + 1,
                              !owner_.kind->is_aie1 && bit(value, 31)});
  }

  /// AIE-ML's channels have no enable bit.
  [[nodiscard]] bool enabled() const { return !owner_.kind->is_aie1 || bit(state_.control, 0); }

  /// Does one step's work, if it can. Says whether it did.
  bool step() {
    if (!enabled())
      return false;
    switch (state_.next) {
      case phase::idle: return take_task();
      case phase::load: return load();
      case phase::acquire: return take_lock();
      case phase::move: return state_.moved == state_.loaded.length ? finish() : move_word();
      case phase::stopped: break;
    }
    return false;
  }

  /// The tile that holds word or lock `index`, of which each tile has `count`; null if it is out
  /// of reach. A mem tile numbers its west neighbour's first, then its own, then its east
  /// neighbour's, and only channels 0 to 3 reach those (AM020).
  [[nodiscard]] tile* holder(std::uint64_t index, std::uint32_t count) const {
    const std::uint64_t nth = index / count;
    if (nth == (owner_.kind->is_mem_tile ? 1 : 0))
      return &owner_;
    if (!owner_.kind->is_mem_tile || nth > 2 || state_.number > 3)
      return nullptr;
    tile* const beside = tiles_.neighbour(owner_, nth == 0 ? side::west : side::east);
    return beside != nullptr && beside->memory_runs() ? beside : nullptr;
  }

  [[nodiscard]] TILEHAL_COLD std::string name() const {
    return text_of({owner_.name(), " ", state_.name()});
  }

private:
  bool take_task() {
    if (state_.queue.empty())
      return false;
    state_.running = state_.queue.front();
    state_.queue.erase(state_.queue.begin());
    raise(owner_.kind->events.start_task);
    return go_to(state_.running.first);
  }

  bool go_to(unsigned descriptor) {
    state_.descriptor = descriptor;
    state_.next = phase::load;
    return true;
  }

  bool load() {
    const tile_kind& kind = *owner_.kind;
    if (kind.is_mem_tile && state_.descriptor / 24 != state_.number % 2)
      return stop(fault::unavailable,
                  {"is out of reach: even channels have BDs 0 to 23, odd ones 24 to 47"});
    std::uint32_t* const words = owner_.descriptors[state_.descriptor];
    state_.loaded = kind.is_aie1       ? load_aie1(words)
                    : kind.is_shim     ? load_shim(words, state_.to_stream)
                    : kind.is_mem_tile ? load_mem_tile(words, state_.to_stream)
                                       : load_aie_ml(words, state_.to_stream);
    if (!state_.loaded.valid)
      return stop(fault::invalid, {"is not valid"});
    // A real design's descriptors may wait for a core, and so never reach a mode that is missing.
    if (state_.loaded.unmodelled != nullptr && (kind.is_aie1 || !state_.loaded.acquire.enabled))
      give_up({state_.loaded.unmodelled});
    state_.moved = 0;
    state_.next = phase::acquire;
    return true;
  }

  bool take_lock() {
    if (const lock_use use = state_.loaded.acquire; use.enabled) {
      tile* const where = holder(use.id, owner_.kind->locks);
      if (where == nullptr)
        return stop_at_lock(use.id);
      if (!acquire(*where, use.id % owner_.kind->locks, use.value))
        return wait(owner_.kind->events.lock_stall);
    }
    if (state_.loaded.unmodelled != nullptr)
      give_up({state_.loaded.unmodelled});
    state_.waiting = false;
    state_.next = phase::move;
    raise(owner_.kind->events.start_bd);
    return true;
  }

  bool move_word() {
    const tile_kind& kind = *owner_.kind;
    const unsigned slave =
        state_.to_stream ? kind.slaves.index(slave_of_channel(kind, state_.number)) : 0;
    word_queue& incoming = owner_.at_s2mm[state_.number];
    if (state_.to_stream ? !reaches_its_port(owner_, state_) || !slave_accepts(owner_, slave)
                         : incoming.empty())
      return wait(kind.events.stream_stall);

    std::uint32_t word = 0;
    const std::uint64_t address = state_.loaded.address(state_.moved);
    void* const place = address == padding ? &word : word_at(address);
    if (place == nullptr)
      return stop_at_address(address);
    if (state_.to_stream) {
      std::memmove(&word, place, sizeof word);
      send(owner_, slave, word);
    } else {
      word = incoming.pop();
      std::memmove(place, &word, sizeof word);
    }
    ++state_.moved;
    state_.waiting = false;
    return true;
  }

  /// Where the word with this address is kept, or null if the channel cannot reach it.
  [[nodiscard]] void* word_at(std::uint64_t address) const {
    if (owner_.kind->is_shim)
      return tiles_.host().word_at(4 * address);
    tile* const where = holder(address, owner_.kind->memory_words);
    return where == nullptr ? nullptr : where->memory() + address % owner_.kind->memory_words;
  }

  bool finish() {
    if (const lock_use use = state_.loaded.release; use.enabled) {
      tile* const where = holder(use.id, owner_.kind->locks);
      if (where == nullptr)
        return stop_at_lock(use.id);
      release(*where, use.id % owner_.kind->locks, use.value);
    }
    raise(owner_.kind->events.finished_bd);
    if (state_.loaded.use_next)
      return go_to(state_.loaded.next);
    if (--state_.running.runs != 0)
      return go_to(state_.running.first);
    state_.next = phase::idle;
    state_.tokens += state_.running.token ? 1U : 0U;
    raise(owner_.kind->events.finished_task);
    if (state_.queue.empty())
      raise(owner_.kind->events.idle);
    return true;
  }

  bool wait(unsigned event) {
    state_.waiting = true;
    raise(event);
    return false;
  }

  /// Only a reset gets the channel going again.
  TILEHAL_COLD bool stop(fault error, pieces why) {
    state_.next = phase::stopped;
    state_.waiting = false;
    state_.error = error;
    state_.why_stopped = text_of({"BD ", state_.descriptor, " ", text_of(why)});
    return true;
  }

  TILEHAL_COLD bool stop_at_lock(unsigned id) {
    return stop(fault::lock, {"cannot reach lock ", id, why_unreachable(id / owner_.kind->locks)});
  }

  TILEHAL_COLD bool stop_at_address(std::uint64_t word) {
    const hex address{4 * word};
    if (owner_.kind->is_shim)
      return stop(fault::host,
                  {"cannot reach host address ", address, ": no buffer is mapped there"});
    if (!owner_.kind->is_mem_tile)
      give_up({"address ", address, ", past the data memory,"});
    return stop(fault::memory, {"cannot reach address ", address,
                                why_unreachable(word / owner_.kind->memory_words)});
  }

  /// Why `holder` found no tile for the `nth` of a mem tile's three memories or sets of locks.
  [[nodiscard]] const char* why_unreachable(std::uint64_t nth) const {
    if (nth > 2)
      return ": it is beyond the east neighbour";
    if (state_.number > 3)
      return ": channels 4 and 5 do not reach a neighbour";
    const bool west = nth == 0;
    if (tiles_.neighbour(owner_, west ? side::west : side::east) == nullptr)
      return west ? ": the array has no tile to the west" : ": the array has no tile to the east";
    return west ? ": the clock of the west neighbour is gated"
                : ": the clock of the east neighbour is gated";
  }

  [[noreturn]] TILEHAL_COLD void give_up(pieces what) {
    stop(fault::none, {"asks for what is not modelled"});
    refuse(text_of({name(), ", BD ", state_.descriptor}), what);
  }

  /// Raises this channel's event of the group that starts at `first`.
  void raise(unsigned first) {
    if (first == 0 || !owner_.memory_counters.armed())
      return;
    for (unsigned slot = state_.to_stream ? 2 : 0, end = slot + 2; slot < end; ++slot) {
      const unsigned selected =
          owner_.kind->is_mem_tile ? bits(owner_.event_channels, 8 * slot + 2, 8 * slot) : slot % 2;
      if (selected == state_.number)
        owner_.memory_counters.raise(first + slot);
    }
  }

  grid& tiles_;
  tile& owner_;
  channel& state_;
};

}
