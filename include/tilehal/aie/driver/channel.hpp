#pragma once

#include <tilehal/aie/array/layout.hpp>
#include <tilehal/aie/descriptor/mem_tile_rules.hpp>
#include <tilehal/aie/driver/firmware_bus.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::aie {

/// Which way a DMA channel moves data: from stream to memory, or from memory to stream.
enum class direction : bool { s2mm, mm2s };

/// How an AIE-ML or AIE2P channel runs a chain of descriptors.
struct task {
  number<1, 256, "repeat"> repeat = 1; ///< how many times in all
  bool token = false;                  ///< sends a completion token at the end
};

namespace detail {

template <direction Way> constexpr auto by_direction(auto s2mm, auto mm2s) {
  if constexpr (Way == direction::s2mm)
    return s2mm;
  else
    return mm2s;
}

/// The start-queue registers of one direction. Their name differs from module to module.
template <direction Way> constexpr auto queue_array(auto layout) {
  if constexpr (requires { layout.dma_s2mm_start_queue; })
    return by_direction<Way>(layout.dma_s2mm_start_queue, layout.dma_mm2s_start_queue);
  else if constexpr (requires { layout.dma_s2mm_task_queue; })
    return by_direction<Way>(layout.dma_s2mm_task_queue, layout.dma_mm2s_task_queue);
  else
    return by_direction<Way>(layout.dma_s2mm_queue, layout.dma_mm2s_start_bd_queue);
}

template <class Layout> constexpr std::uint32_t descriptor_count(Layout layout) {
  if constexpr (requires { layout.dma_bd_control; })
    return count_of(layout.dma_bd_control);
  else
    return count_of(layout.dma_bd_0);
}

template <class Layout>
inline constexpr std::uint32_t channel_count = count_of(map<Layout>.dma_s2mm_ctrl);

}

/// The number of one of a layout's buffer descriptors.
template <class Layout>
using descriptor_id = number<0, detail::descriptor_count(Layout{}) - 1, "descriptor">;

/// The number of one of a layout's DMA channels, in either direction.
template <class Layout> using channel_id = number<0, detail::channel_count<Layout> - 1, "channel">;

/// One DMA channel. It works through a queue of four chains of descriptors.
template <backend Bus, class Layout, direction Way> class channel {
  static constexpr Layout map{};
  static constexpr auto control = detail::by_direction<Way>(map.dma_s2mm_ctrl, map.dma_mm2s_ctrl);
  static constexpr auto status =
      detail::by_direction<Way>(map.dma_s2mm_status, map.dma_mm2s_status);
  static constexpr auto tasks = detail::queue_array<Way>(map);

  static constexpr bool is_aie1 = requires { control.enable; };
  static constexpr bool is_shim = requires { control.pause_mem; };

public:
  constexpr channel(handle<Bus, Layout> own_registers, channel_id<Layout> own_id,
                    detail::firmware_link<Bus> own_firmware = {})
      : registers_{own_registers}, id_{own_id}, firmware_{own_firmware} {}

  /// Adds the chain that begins at `first` to the queue. In a mem tile, even channels take
  /// descriptors 0 to 23, and odd ones the rest. On a shim, a barrier comes first, so that the DMA
  /// sees what the caller has stored in host memory.
  constexpr void queue(descriptor_id<Layout> first) const {
    if constexpr (is_aie1)
      push(tasks.start_bd = first);
    else
      queue(first, {});
  }

  /// Adds the chain that begins at `first` to the queue, with repeats or a completion token.
  constexpr void queue(descriptor_id<Layout> first, task run) const
    requires(!is_aie1)
  {
    if constexpr (descriptor_id<Layout>::maximum == 47)
      detail::require_channel_owns(id_, first);
    push(tasks.start_bd_id = first, tasks.repeat_count = actual(run.repeat),
         tasks.enable_token_issue = run.token);
  }

  /// Queues a chain, and on AIE1 also enables the channel, so that it runs on any generation.
  constexpr void start(descriptor_id<Layout> first) const {
    queue(first);
    if constexpr (is_aie1)
      enable();
  }

  /// Lets an AIE1 channel run. Later generations run whatever is queued.
  constexpr void enable() const
    requires is_aie1
  {
    own(control).modify(control.enable = true);
  }

  /// Stops an AIE1 channel.
  constexpr void disable() const
    requires is_aie1
  {
    own(control).modify(control.enable = false);
  }

  /// Holds the channel in reset. A shim's channels have no reset.
  constexpr void hold_reset() const
    requires(!is_shim)
  {
    own(control).modify(control.reset = true);
  }

  /// Lets the channel out of reset. A shim's channels have no reset.
  constexpr void release_reset() const
    requires(!is_shim)
  {
    own(control).modify(control.reset = false);
  }

  /// Resets the channel: `hold_reset`, then `release_reset`.
  constexpr void reset() const
    requires(!is_shim)
  {
    hold_reset();
    release_reset();
  }

  /// How many chains are queued or running.
  [[nodiscard]] constexpr unsigned pending() const {
    if constexpr (is_aie1) {
      const auto seen = registers_.read(status);
      const bool busy = seen[state()] != value_of<decltype(state())>::idle || seen[stalled()];
      return seen[status.start_queue_size[id_]] + (busy ? 1u : 0u);
    } else {
      const auto seen = own(status).read(status);
      const bool busy = seen[status.channel_running] || seen[status.stalled_lock_acq] ||
                        seen[status.stalled_lock_rel] || seen[stream_stall()] ||
                        seen[token_stall()];
      return seen[status.task_queue_size] + (busy ? 1u : 0u);
    }
  }

  /// Whether a chain was ever lost because the queue was full.
  [[nodiscard]] constexpr bool overflowed() const {
    if constexpr (is_aie1)
      return registers_.read(status.start_queue_overflow[id_]);
    else
      return own(status).read(status.task_queue_overflow);
  }

  /// Waits until nothing is pending. An MM2S channel can be idle before its data has arrived.
  constexpr wait_result wait_idle(wait_bound auto bound) const {
    const wait_result result = poll_idle(bound);
    if constexpr (is_shim)
      (registers_.barrier)();
    return result;
  }

  /// Sets the packet id that the channel's tokens carry. The switches need a packet route for that
  /// id to the firmware: see `route_tokens` and `route_packets`.
  constexpr void set_controller_id(number<0, 31, "controller id"> id) const
    requires(!is_aie1)
  {
    own(control).modify(control.controller_id = id);
  }

  /// Has the NPU's firmware wait for the token of one task that was queued with `.token = true`.
  /// The firmware's wait has no bound.
  constexpr wait_result wait_token() const
    requires(!is_aie1 && firmware_bus<Bus>)
  {
    return {firmware_.wait_token(Way == direction::mm2s, id_)};
  }

private:
  constexpr auto own(auto array) const { return registers_.at(array, id_); }

  constexpr void push(auto... fields) const {
    if constexpr (is_shim)
      (registers_.barrier)();
    own(tasks).write(fields...);
  }

  constexpr wait_result poll_idle(auto bound) const {
    if constexpr (is_aie1)
      return registers_.poll(bound, status.start_queue_size[id_] = 0, stalled() = false,
                             state() = 0);
    else
      return own(status).poll(bound, status.task_queue_size = 0, status.channel_running = false,
                              status.stalled_lock_acq = false, status.stalled_lock_rel = false,
                              stream_stall() = false, token_stall() = false);
  }

  // AIE1 has both channels in one register, and its tiles and shims name the fields differently.
  constexpr auto state() const {
    if constexpr (is_shim)
      return status.status[id_];
    else
      return status.stat[id_];
  }
  constexpr auto stalled() const {
    if constexpr (is_shim)
      return status.stalled[id_];
    else
      return status.lock_stalled[id_];
  }

  static constexpr auto stream_stall() {
    return detail::by_direction<Way>(map.dma_s2mm_status.stalled_stream_starvation,
                                     map.dma_mm2s_status.stalled_stream_backpressure);
  }
  static constexpr auto token_stall() {
    return detail::by_direction<Way>(map.dma_s2mm_status.stalled_tct_or_count_fifo_full,
                                     map.dma_mm2s_status.stalled_tct);
  }

  handle<Bus, Layout> registers_;
  channel_id<Layout> id_;
  [[no_unique_address]] detail::firmware_link<Bus> firmware_;
};

}
