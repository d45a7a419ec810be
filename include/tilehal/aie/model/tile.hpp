#pragma once

#include <tilehal/aie/model/counters.hpp>
#include <tilehal/aie/model/tile_kind.hpp>
#include <tilehal/aie/model/transfer.hpp>

#include <cstdint>
#include <string>
#include <vector>

// The state of one tile. The files beside this one say how it changes.
namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The words that wait at a port. A switch buffers eight (AM009).
class word_queue {
public:
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] bool full() const { return size_ == capacity; }
  void push(std::uint32_t word) { words_[(first_ + size_++) % capacity] = word; }
  std::uint32_t pop() {
    --size_;
    return words_[first_++ % capacity];
  }

private:
  static constexpr unsigned capacity = 8;
  std::uint32_t words_[capacity]{};
  unsigned first_ = 0, size_ = 0;
};

/// An entry of a start queue: a chain of descriptors, and how often it is still to run.
struct task {
  unsigned first = 0;
  unsigned runs = 1;
  bool token = false; ///< it sends a task-complete token after its last run
};

/// What a channel does next.
enum class phase : std::uint8_t { idle, load, acquire, move, stopped };

/// The error bits of an AIE-ML channel's status.
enum class fault : std::uint8_t {
  lock = 8,
  memory = 9,
  unavailable = 10,
  invalid = 11,
  host = 16,
  none
};

struct channel {
  bool to_stream = false; ///< MM2S
  unsigned number = 0;
  std::uint32_t control = 0;
  std::vector<task> queue{};
  bool overflow = false;
  unsigned tokens = 0; ///< sent, and not yet taken by a wait

  phase next = phase::idle;
  task running{};
  unsigned descriptor = 0;
  transfer loaded{};
  std::uint32_t moved = 0;
  bool waiting = false; ///< its last try at a lock or the stream failed
  fault error = fault::none;
  std::string why_stopped{};

  [[nodiscard]] bool busy() const { return next != phase::idle || !queue.empty(); }
  [[nodiscard]] std::string name() const {
    return text_of({to_stream ? "MM2S " : "S2MM ", number});
  }
};

/// AIE1's locks have a flag and one bit of value; AIE-ML's only count.
struct lock {
  bool held = false;
  int value = 0;
};

struct tile {
  TILEHAL_COLD tile(const tile_kind& of, unsigned in_column, unsigned in_row)
      : kind{&of}, column{in_column}, row{in_row}, clock_control{of.clock_reset},
        memory_counters{of.memory_counters}, core_counters{of.core_counters} {
    for (const bool to_stream : {false, true})
      for (unsigned number = 0; number < of.channels; ++number)
        channels.push_back({.to_stream = to_stream, .number = number});
  }

  [[nodiscard]] std::string name() const {
    return text_of({kind->is_shim ? "shim tile (" : "tile (", column, ",", row, ")"});
  }

  /// The data memory, which takes room only once it is used.
  std::uint32_t* memory() {
    if (words.empty())
      words.resize(kind->memory_words);
    return words.data();
  }

  // On AIE-ML each module has a gate of its own behind the column's.
  [[nodiscard]] bool switch_runs() const { return module_runs(0); }
  [[nodiscard]] bool memory_runs() const { return module_runs(1); }
  [[nodiscard]] bool core_runs() const { return module_runs(2); }
  [[nodiscard]] bool module_runs(unsigned gate) const {
    return clocked && (kind->is_aie1 || bit(clock_control, gate));
  }

  /// Whether a real core would be running its program.
  [[nodiscard]] bool core_is_enabled() const { return bits(core_state, 1, 0) == 1; }

  const tile_kind* kind;
  unsigned column, row;
  bool clocked = false; ///< the gates below it are open
  bool awake = false;   ///< it is on the list of tiles that time passes for
  std::uint32_t clock_control;
  std::uint32_t core_state = 0x2; ///< Core_Control: in reset
  std::uint32_t event_channels = 0;
  std::uint32_t mux = 0, demux = 0; ///< of a shim
  std::vector<std::uint32_t> words;
  std::uint32_t descriptors[48][8]{};
  std::vector<channel> channels; ///< S2MM, then MM2S
  lock locks[64]{};
  std::uint32_t masters[32]{}, slaves[32]{}; ///< the ports' configuration
  std::uint32_t slots[32][4]{};              ///< each slave's rules for packets
  std::uint32_t fed_by[32]{};                ///< for each slave, a bit for each master it feeds
  word_queue at_slave[32]{};
  std::uint32_t occupied = 0; ///< a bit for each slave where words wait
  word_queue at_s2mm[6]{};
  counter_bank memory_counters, core_counters;
};

}
