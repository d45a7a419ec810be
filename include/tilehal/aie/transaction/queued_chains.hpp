#pragma once

#include <tilehal/aie/array/device.hpp>
#include <tilehal/aie/descriptor/descriptor.hpp>
#include <tilehal/aie/descriptor/mem_tile_rules.hpp>
#include <tilehal/aie/transaction/operation.hpp>

#include <cstddef>
#include <cstdint>
#include <span>

// A transaction holds both a mem tile's descriptors and the channels that they are queued on, so it
// can be checked for more than any single call can.
namespace tilehal::inline TILEHAL_ABI::aie::detail {

/// The memory, locks and successor of the descriptor at `address` once `done` has run. Unless
/// `done` gives all of its words, the result is marked as not valid.
template <class Descriptor>
constexpr Descriptor descriptor_after(std::span<const operation> done, std::uint64_t address) {
  descriptor_words<Descriptor> words{};
  descriptor_words<Descriptor> known{}; // the bits of each word that have been found
  std::size_t complete = 0;
  for (auto each = done.rbegin(); each != done.rend() && complete < words.size(); ++each) {
    const std::uint64_t word = (each->address - address) / 4;
    const bool stores =
        each->kind == operation::action::write || each->kind == operation::action::write_masked;
    if (!stores || word >= words.size())
      continue;
    const auto index = static_cast<std::size_t>(word);
    const std::uint32_t fresh = each->mask & ~known[index];
    words[index] |= each->value & fresh;
    known[index] |= fresh;
    complete += fresh != 0 && known[index] == UINT32_MAX ? 1U : 0U;
  }
  if (complete < words.size())
    return {.length = 0, .valid = false};
  Descriptor found{.length = 0};
  decoder<typename Descriptor::registers> link{words};
  Descriptor::link_reach(found, link);
  return found;
}

/// Fails if `list` queues a chain on a mem tile of `grid` that its channel cannot run. A neighbour
/// outside `grid` counts as missing.
template <device Device>
constexpr void check_queued_chains([[maybe_unused]] std::span<const operation> list,
                                   [[maybe_unused]] const array_grid& grid) {
  if constexpr (ml_device<Device>) {
    // The start queues of the MM2S channels follow those of the S2MM channels, and are like them.
    constexpr auto queue = Device::mem_tile_module.dma_s2mm_start_queue;
    constexpr std::uint64_t queues = spec_of(queue).offset, stride = spec_of(queue).array.stride;
    constexpr std::uint32_t channels = count_of(queue);
    static_assert(spec_of(Device::mem_tile_module.dma_mm2s_start_queue).offset ==
                  queues + channels * stride);
    constexpr std::uint64_t descriptors = spec_of(Device::mem_tile_module.dma_bd_0).offset;
    constexpr std::uint64_t apart = spec_of(Device::mem_tile_module.dma_bd_0).array.stride;

    for (std::size_t index = 0; index < list.size(); ++index) {
      const operation& each = list[index];
      const coord tile = grid.tile_at(each.address);
      const std::uint64_t distance = grid.offset_at(each.address) - queues;
      if (each.kind != operation::action::write || !grid.is_mem_tile(tile) ||
          distance % stride != 0 || distance / stride / channels >= 2)
        continue;
      require_runnable(static_cast<std::uint32_t>(distance / stride % channels),
                       unpack(queue, each.value)[queue.start_bd_id],
                       neighbours_in(tile.column, grid.columns), [&](std::uint32_t id) {
                         return descriptor_after<typename Device::mem_descriptor>(
                             list.first(index), grid.address_of(tile) + descriptors + id * apart);
                       });
    }
  }
}

}
