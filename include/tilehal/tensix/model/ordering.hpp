#pragma once

#include <tilehal/core/config.hpp>

#include <cstdint>

// The model runs each instruction as it is pushed, and so always computes the intended result.
// Beside that it tracks what each party has been *promised* is over, by a wait, a bank hand-over or
// a drain. An access that conflicts with work outside that promise is a race on hardware.
namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// What works through its own tasks in order, side by side with the others. `stores` carries the
/// core's stores to configuration words.
enum unit : unsigned { unpacker0, unpacker1, matrix, packer, stores, unit_count };

inline constexpr const char* unit_names[unit_count] = {"unpacker 0", "unpacker 1",
                                                       "the matrix unit", "the packer", "the core"};

/// One task: the `number`th of its unit. Number 0 is no task, and is always over.
struct task {
  unit by = stores;
  std::uint64_t number = 0;
};

/// How many tasks of each unit are known to be over: a vector clock.
class progress {
public:
  [[nodiscard]] bool covers(task work) const { return over_[work.by] >= work.number; }
  [[nodiscard]] task latest(unit of) const { return {of, over_[of]}; }

  void learn(task work) {
    if (!covers(work))
      over_[work.by] = work.number;
  }

  void learn(const progress& other) {
    for (unsigned u = 0; u < unit_count; ++u)
      learn(other.latest(static_cast<unit>(u)));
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

  /// The last task given to `by`.
  [[nodiscard]] task current(unit by) const { return units_[by].latest(by); }

  /// What is over once that task is.
  [[nodiscard]] progress& known_to(unit by) { return units_[by]; }

  /// The core has waited for every pushed instruction. Its configuration stores travel another
  /// way, so this says nothing new of them.
  void drain() {
    for (unsigned u = 0; u < stores; ++u)
      tell_core(units_[u]);
  }

  void tell_core(const progress& news) {
    core.learn(news);
    gate.learn(news);
  }

private:
  progress units_[unit_count];
};

}
