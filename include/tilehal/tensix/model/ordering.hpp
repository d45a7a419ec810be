#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// The model runs each instruction as it is pushed, and so always computes the intended result.
// Beside that, it tracks which work each party knows to be finished, because of a wait, a bank
// hand-over or a drain. An access that conflicts with any other work is a race on hardware.
//
// It counts cycles in the same way: a task cannot start until all that it waits for has finished.
namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// A part that works through its own tasks in order, side by side with the others. `scalar` runs
/// the instructions that change a configuration word, and `stores` carries the core's stores to
/// one.
enum unit : unsigned {
  unpacker0,
  unpacker1,
  matrix,
  packer0,
  packer1,
  packer2,
  packer3,
  scalar,
  stores,
  unit_count
};

inline constexpr const char* unit_names[unit_count] = {
    "unpacker 0", "unpacker 1", "the matrix unit", "the packer", "packer 1",
    "packer 2",   "packer 3",   "the scalar unit", "the core"};

constexpr bool is_packer(unit which) { return which >= packer0 && which <= packer3; }

/// The `number`th task of a unit. Number 0 means no task, and always counts as finished.
struct task {
  unit by = stores;
  std::uint64_t number = 0;
};

/// How many tasks of each unit are known to be finished: a vector clock.
class progress {
public:
  std::uint64_t cycle = 0; ///< the earliest time at which all of them can be

  [[nodiscard]] bool covers(task work) const { return over_[work.by] >= work.number; }
  [[nodiscard]] task latest(unit of) const { return {of, over_[of]}; }

  /// Returns the first unit that has a task in `other` which this does not cover, or `unit_count`.
  [[nodiscard]] unit first_missing(const progress& other) const {
    unsigned u = 0;
    while (u < unit_count && over_[u] >= other.over_[u])
      ++u;
    return static_cast<unit>(u);
  }

  void learn(task work) {
    if (!covers(work))
      over_[work.by] = work.number;
  }

  void learn(const progress& other) {
    for (unsigned u = 0; u < unit_count; ++u)
      over_[u] = over_[u] < other.over_[u] ? other.over_[u] : over_[u];
    cycle = cycle < other.cycle ? other.cycle : cycle;
  }

private:
  std::uint64_t over_[unit_count] = {};
};

/// What the core, the thread's wait gate and each unit know.
class ordering {
public:
  progress core; ///< known to the RISC-V core, by a drain or a load
  progress gate; ///< known to every instruction that passes the wait gate from now on

  /// Gives `by` its next task, which has passed the gate.
  void start(unit by) {
    if (by != stores)
      units_[by].learn(gate);
    units_[by].learn({by, current(by).number + 1});
  }

  /// Notes that the current task of `by` takes at least `cycles` more.
  void spend(unit by, std::uint64_t cycles) { units_[by].cycle += cycles; }

  /// The last task given to `by`.
  [[nodiscard]] task current(unit by) const { return units_[by].latest(by); }

  /// What is finished once that task is.
  [[nodiscard]] progress& known_to(unit by) { return units_[by]; }

  /// What is finished once every pushed instruction is. The core's configuration stores travel
  /// another way, so they are not part of it.
  [[nodiscard]] progress when_idle() const {
    progress all = gate;
    for (unsigned u = 0; u < stores; ++u)
      all.learn(units_[u]);
    return all;
  }

  void tell_core(const progress& news) {
    core.learn(news);
    gate.learn(news);
  }

private:
  progress units_[unit_count];
};

}
