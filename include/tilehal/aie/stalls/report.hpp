#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/coord.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie {

/// The kind of fault at the end of a chain of waits.
enum class stall_cause : std::uint8_t {
  lock,           ///< nothing that runs can release a lock
  dead_route,     ///< a stream's route is off, or leads nowhere
  idle_channel,   ///< the channel at the other end of a stream has no task
  stopped,        ///< a channel is disabled, paused or in reset, or a clock is gated
  queue_overflow, ///< a task was lost
  error,          ///< a channel or a lock has an error bit set
  cycle,          ///< the last waits for an earlier one
  core,           ///< it depends on a core's program, which registers do not show
  outside,        ///< it depends on programmable logic, the host, a trace or other columns
  running,        ///< a channel is still at work, so this may be no hang
};

/// The name of a cause, as it is spelled in C++.
[[nodiscard]] constexpr const char* cause_name(stall_cause cause) {
  constexpr const char* names[] = {"lock",           "dead_route", "idle_channel", "stopped",
                                   "queue_overflow", "error",      "cycle",        "core",
                                   "outside",        "running"};
  return names[static_cast<unsigned>(cause)];
}

/// What one channel or core waits for, or what is wrong with it.
struct stall_step {
  coord tile;
  std::string unit; ///< "S2MM 0", "MM2S 1", "core" or "locks"
  std::string text; ///< whole sentences, which begin with the tile and the unit
};

/// One first cause, and all that it holds up.
struct stall {
  stall_cause cause = stall_cause::lock;
  std::vector<stall_step>
      chain; ///< the longest; each waits for the next, and the last is the cause
  std::vector<stall_step> others{}; ///< the rest that wait, in the end, for the same cause
  std::vector<std::string> hints{}; ///< facts beside the chain that may explain it
  /// False if it may be harmless, or only follow from another. Those come after the certain ones.
  bool is_certain = true;

  /// A line for each step and hint.
  [[nodiscard]] std::string text() const {
    const char* const label = is_certain ? "Cause: " : "Possible cause: ";
    std::string lines;
    for (const stall_step& step : chain) {
      const bool is_cause = &step == &chain.back() && cause != stall_cause::cycle;
      lines += (lines.empty() ? "" : "  ") + ((is_cause ? label : "") + step.text) + '\n';
    }
    if (cause == stall_cause::cycle)
      lines += "  Cause: these wait in a cycle, so none of them can go on.\n";
    for (const stall_step& step : others)
      lines += "  Also held up: " + step.text + '\n';
    for (const std::string& hint : hints)
      lines += "  Hint: " + hint + '\n';
    return lines;
  }
};

/// What `stalls` found.
struct stall_report {
  std::vector<stall> stalls;      ///< empty if nothing is held up
  std::vector<std::string> notes; ///< what was not read, and what registers cannot tell

  /// The whole report for people, with an empty line between stalls.
  [[nodiscard]] std::string text() const {
    std::string lines = stalls.empty() ? "Nothing is held up.\n" : "";
    for (const stall& each : stalls)
      lines += (lines.empty() ? "" : "\n") + each.text();
    for (const std::string& note : notes)
      lines += "Note: " + note + '\n';
    return lines;
  }
};

}
