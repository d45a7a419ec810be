#pragma once

#include <tilehal/aie/array/layout.hpp>

namespace tilehal::inline TILEHAL_ABI::aie {

/// Starts and stops the core of a compute tile. Loading its program is left to the caller.
template <backend Bus, class Layout> class core_control {
  static constexpr Layout map{};

  /// An AIE1 core is done when an event has disabled it. Later cores say so in their status.
  static constexpr bool done_by_event = !requires { map.core_processor_bus; };

public:
  constexpr explicit core_control(handle<Bus, Layout> own_registers) : registers_{own_registers} {}

  /// Holds the core in reset.
  constexpr void hold_reset() const { registers_.modify(map.core_control.reset = true); }

  /// Lets the core out of reset.
  constexpr void release_reset() const { registers_.modify(map.core_control.reset = false); }

  /// Resets the core: `hold_reset`, then `release_reset`.
  constexpr void reset() const {
    hold_reset();
    release_reset();
  }

  /// Lets the core run. On AIE1 it first clears the flag that the last run was done.
  constexpr void enable() const {
    if constexpr (done_by_event)
      registers_.modify(map.enable_events.disable_event_occurred = true);
    registers_.modify(map.core_control.enable = true);
  }

  /// Stops the core, without resetting it.
  constexpr void disable() const { registers_.modify(map.core_control.enable = false); }

  /// Names the event that stops the core. `wait_done` needs one on AIE1, where AMD's driver uses
  /// event 2 of the core's instructions.
  constexpr void disable_on(event_of<Layout> last) const {
    registers_.modify(map.enable_events.disable_event = last);
  }

  /// Waits until the core's program is done.
  constexpr wait_result wait_done(wait_bound auto bound) const {
    if constexpr (done_by_event)
      return registers_.poll(bound, map.enable_events.disable_event_occurred = true);
    else
      return registers_.poll(bound, map.core_status.core_done = true);
  }

private:
  handle<Bus, Layout> registers_;
};

}
