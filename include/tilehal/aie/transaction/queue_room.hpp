#pragma once

#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/driver/channel.hpp>
#include <tilehal/aie/transaction/operation.hpp>

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

// A channel's queue holds four tasks, and drops a fifth. An exported program cannot look before it
// pushes, so it waits for the top bit of the queue's size to be 0, as mlir-aie's programs do.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// Where the channels of one direction have their queues and their status, in one kind of tile.
struct queue_registers {
  std::uint64_t queue = 0, queue_stride = 0, status = 0, status_stride = 0;
  std::uint32_t channels = 0;
  unsigned size_lsb = 0, size_stride = 0; ///< of the three bits that count the tasks

  template <class Queue, class Status> static constexpr queue_registers of(Queue, Status shown) {
    constexpr node_spec pushed = spec_of(Queue{}), read = spec_of(Status{});
    const field_spec size = [&] {
      if constexpr (requires { shown.task_queue_size; })
        return spec_of(shown.task_queue_size);
      else
        return spec_of(shown.start_queue_size);
    }();
    return {pushed.offset,
            pushed.array.stride,
            read.offset,
            read.array.stride,
            pushed.array.count,
            size.lsb,
            static_cast<unsigned>(size.array.stride)};
  }
};

template <class Layout> constexpr std::array<queue_registers, 2> queues_of(Layout layout) {
  return {queue_registers::of(queue_array<direction::s2mm>(layout), layout.dma_s2mm_status),
          queue_registers::of(queue_array<direction::mm2s>(layout), layout.dma_mm2s_status)};
}

/// Follows the operations of a list in order, and tells which push might find its queue full. It
/// takes each queue to be empty at first.
template <device Device, std::size_t Capacity> class queue_watch {
public:
  constexpr explicit queue_watch(const array_grid& of_grid) : grid_{of_grid} {}

  /// Notes `each`. If it needs room that nothing before it has made sure of, this first calls
  /// `wait` with the poll that does.
  constexpr void note(const operation& each, auto wait) {
    using enum operation::action;
    if (each.kind == write) {
      if (channel* const pushed = channel_with_queue(each.address))
        push(*pushed, each, wait);
    } else if (each.kind == poll || each.kind == wait_token) {
      for (std::size_t n = 0; n < used_; ++n)
        note_wait(channels_[n], each);
    }
  }

private:
  struct channel {
    std::uint64_t queue = 0, status = 0;
    unsigned size_lsb = 0;
    operation token{};          ///< the wait for one of its tokens
    std::uint32_t pushes = 0;   ///< since its queue was last seen to be empty
    std::uint32_t recent = 0;   ///< a bit for each of the last four tasks that sends a token
    std::int64_t unclaimed = 0; ///< tokens asked for, less those waited for
    bool has_room = false;
  };

  static constexpr void push(channel& to, const operation& task, auto wait) {
    // Tasks end in order, so a token from any of the last four shows that the first has left.
    if (to.pushes >= 4 && !to.has_room && to.unclaimed >= std::popcount(to.recent))
      wait(operation{to.status, 0, 4U << to.size_lsb, 0, operation::action::poll});
    const std::uint32_t sends_token = ml_device<Device> ? task.value >> 31 : 0;
    ++to.pushes;
    to.recent = (to.recent << 1 | sends_token) & 0xF;
    to.unclaimed += sends_token;
    to.has_room = false;
  }

  static constexpr void note_wait(channel& of, const operation& wait) {
    if (wait == of.token && of.unclaimed > 0)
      --of.unclaimed;
    if (wait.kind != operation::action::poll || wait.address != of.status)
      return;
    const std::uint32_t zeros = (wait.mask & ~wait.value) >> of.size_lsb & 7;
    of.has_room = of.has_room || zeros >= 4;
    of.pushes = zeros == 7 ? 0 : of.pushes;
  }

  constexpr channel* channel_with_queue(std::uint64_t address) {
    const coord tile = grid_.tile_at(address);
    if (!grid_.contains(tile))
      return nullptr;
    const std::array<queue_registers, 2>& both = tile.row == 0             ? in_shim
                                                 : grid_.is_mem_tile(tile) ? in_mem_tile
                                                                           : in_compute_tile;
    for (const bool mm2s : {false, true}) {
      const queue_registers& at = both[mm2s ? 1 : 0];
      const std::uint64_t distance = grid_.offset_at(address) - at.queue;
      if (distance % at.queue_stride != 0 || distance / at.queue_stride >= at.channels)
        continue;
      for (std::size_t n = 0; n < used_; ++n)
        if (channels_[n].queue == address)
          return &channels_[n];
      const auto number = static_cast<std::uint32_t>(distance / at.queue_stride);
      const std::uint64_t base = grid_.address_of(tile);
      return &(channels_[used_++] = {address, base + at.status + number * at.status_stride,
                                     at.size_lsb + number * at.size_stride,
                                     operation::token_of(base, mm2s, number)});
    }
    return nullptr;
  }

  static constexpr auto in_shim = queues_of(Device::noc_module);
  static constexpr auto in_compute_tile = queues_of(Device::memory_module);
  static constexpr auto in_mem_tile = [] {
    if constexpr (ml_device<Device>)
      return queues_of(Device::mem_tile_module);
    else
      return in_compute_tile;
  }();

  // No tile has more than twelve channels.
  static constexpr std::size_t in_array = std::size_t{12} * (column_of<Device>::maximum + 1) *
                                          (spec_of(Device::core_module).where.rows.last + 1);

  array_grid grid_;
  std::array<channel, (Capacity < in_array ? Capacity : in_array)> channels_{};
  std::size_t used_ = 0;
};

}
