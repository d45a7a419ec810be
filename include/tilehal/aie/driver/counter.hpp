#pragma once

#include <tilehal/aie/array/layout.hpp>

#include <cstdint>
#include <type_traits>

#if defined(__cpp_exceptions)
#include <exception>
#endif

namespace tilehal::inline TILEHAL_ABI::aie {

namespace detail {

/// The counters' control register N. Some modules name it Ctrl, and others Control.
template <unsigned N> constexpr auto counter_control(auto layout) {
  constexpr bool is_ctrl = requires { layout.performance_ctrl0; };
  if constexpr (is_ctrl && N == 0)
    return layout.performance_ctrl0;
  else if constexpr (is_ctrl && N == 1)
    return layout.performance_ctrl1;
  else if constexpr (is_ctrl)
    return layout.performance_ctrl2;
  else if constexpr (N == 0)
    return layout.performance_control0;
  else if constexpr (N == 1)
    return layout.performance_control1;
  else
    return layout.performance_control2;
}

/// Returns `pick(count register, threshold register)` for counter N. These registers cannot be
/// indexed as an array, because in some modules each one's field has a different name.
template <unsigned N> constexpr auto counter_register(auto layout, auto pick) {
  if constexpr (N == 0)
    return pick(layout.performance_counter0, layout.performance_counter0_event_value);
  else if constexpr (N == 1)
    return pick(layout.performance_counter1, layout.performance_counter1_event_value);
  else if constexpr (N == 2)
    return pick(layout.performance_counter2, layout.performance_counter2_event_value);
  else
    return pick(layout.performance_counter3, layout.performance_counter3_event_value);
}

}

/// One 32-bit performance counter of a module. It takes that module's events, and no other's.
template <backend Bus, class Layout> class counter {
  static constexpr Layout map{};

public:
  /// How many counters the module has.
  static constexpr unsigned count = requires { map.performance_counter3; } ? 4 : 2;

  /// The number of one of the module's counters.
  using id = number<0, count - 1, "counter">;
  /// The enum of the module's events.
  using event = event_of<Layout>;
  /// A count of 32 bits.
  using count_value = number<0, UINT32_MAX, "count">;

  TILEHAL_AIE_FOLD constexpr counter(handle<Bus, Layout> own_registers, id own_id)
      : registers_{own_registers}, id_{own_id} {}

  /// Counts the cycles from `start` to `stop`. If the two are the same, it counts how often that
  /// event occurs (inferred).
  TILEHAL_AIE_FOLD constexpr void set_events(event start, event stop) const {
    with_id([&]<unsigned N>() {
      constexpr auto control = detail::counter_control<N / 2>(map);
      registers_.modify(control.cnt_start_event[N] = start, control.cnt_stop_event[N] = stop);
    });
  }

  /// Zeroes the count whenever `reset` occurs.
  constexpr void set_reset_event(event reset) const {
    registers_.modify(detail::counter_control<count / 2>(map).cnt_reset_event[id_] = reset);
  }

  /// Raises the counter's own event, PERF_CNT_n, when the count comes to `value`.
  constexpr void set_threshold(count_value value) const {
    with_id([&]<unsigned N>() {
      constexpr auto threshold =
          detail::counter_register<N>(map, [](auto, auto reg) { return reg; });
      registers_.write(unpack(threshold, value));
    });
  }

  /// The count.
  [[nodiscard]] constexpr std::uint32_t read() const {
    return with_id([&]<unsigned N>() { return registers_.read(count_register<N>()).raw(); });
  }

  /// Replaces the count.
  constexpr void write(count_value value) const {
    with_id([&]<unsigned N>() { registers_.write(unpack(count_register<N>(), value)); });
  }

private:
  template <unsigned N> static constexpr auto count_register() {
    return detail::counter_register<N>(map, [](auto reg, auto) { return reg; });
  }

  /// Calls `act<N>()` with the counter's number as a constant. Branching to code with constant
  /// masks takes fewer instructions than shifting the masks at run time.
  template <unsigned N = 0, class Act> TILEHAL_AIE_FOLD constexpr auto with_id(Act act) const {
    if constexpr (N + 1 < count)
      if (id_ != N)
        return with_id<N + 1>(act);
    return act.template operator()<N>();
  }

  handle<Bus, Layout> registers_;
  id id_;
};

/// Times a scope in the array's clock cycles. The constructor reprograms and starts the counter.
/// The destructor stores the count in `cycles_out`, and stops the counter.
template <backend Bus, class Layout> class [[nodiscard]] cycle_count {
  using event = event_of<Layout>;

public:
  constexpr cycle_count(counter<Bus, Layout> taken_counter, std::uint32_t& cycles_out)
      : counter_{taken_counter}, cycles_{&cycles_out} {
    counter_.set_reset_event(event::none);
    counter_.write(0);
    counter_.set_events(event::true_, event::none);
  }

  cycle_count(const cycle_count&) = delete;
  cycle_count& operator=(const cycle_count&) = delete;

  /// Throws if the bus fails, unless another exception is already unwinding the stack.
  constexpr ~cycle_count() noexcept(false) {
#if defined(__cpp_exceptions)
    try {
      finish();
    } catch (...) {
      if (std::uncaught_exceptions() == unwinding_)
        throw;
    }
#else
    finish();
#endif
  }

private:
  constexpr void finish() const {
    *cycles_ = counter_.read();
    counter_.set_events(event::none, event::true_);
  }

#if defined(__cpp_exceptions)
  int unwinding_ = std::is_constant_evaluated() ? 0 : std::uncaught_exceptions();
#endif
  counter<Bus, Layout> counter_;
  std::uint32_t* cycles_;
};

}
