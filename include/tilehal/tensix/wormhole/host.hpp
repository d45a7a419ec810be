#pragma once

#include <tilehal/core/bounded.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/wait.hpp>
#include <tilehal/devices/wormhole/bar0.hpp>
#include <tilehal/devices/wormhole/tensix.hpp>
#include <tilehal/devices/wormhole/translated.hpp>
#include <tilehal/tensix/detail/host_side.hpp>
#include <tilehal/tensix/wormhole/chip.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <iterator>

namespace tilehal::inline TILEHAL_ABI::tensix::detail {

template <class Bus> wormhole_b0 chip_of(const handle_on<Bus, decltype(wormhole::tensix)>& tile);

template <> struct host_side<wormhole_b0> {
  static constexpr auto tile = wormhole::tensix;
  static constexpr auto bar0 = wormhole::bar0;
  static constexpr auto windows = wormhole::bar0.window_16m;
  static constexpr std::uint64_t window_bytes = 16 << 20;
  static constexpr int last_window = 184;
  using window_number = bounded<166, last_window, window_subject>;

  static void aim_window(const auto& bar, window_number number, std::uint64_t page, std::uint64_t x,
                         std::uint64_t y) {
    constexpr auto tlb = bar0.tlb_16m;
    bar.at(tlb, number)
        .write(tlb.page = masked(page), tlb.x = masked(x), tlb.y = masked(y),
               tlb.ordering = tlb.ordering.strict);
  }

  /// Broadcasts one store to the whole NoC. Only Tensix tiles that exist take a broadcast
  /// (tt-isa-documentation, NoC/MemoryMap.md), so the rows that a chip lacks need not be known.
  static void hold_every_tile(const auto& bar, window_number number) {
    constexpr auto tlb = bar0.tlb_16m;
    constexpr auto reset = tile.soft_reset;
    constexpr std::uint64_t word = address(tile, reset, {.column = 1, .row = 1}) & UINT32_MAX;
    (bar.barrier)();
    bar.at(tlb, number)
        .write(tlb.page = word / window_bytes, tlb.x_start = 1, tlb.y_start = 1, tlb.x = 9,
               tlb.y = 11, tlb.multicast = true, tlb.ordering = tlb.ordering.strict);
    (bar.barrier)();
    bar.at(windows, number)
        .window(windows)
        .write(word % window_bytes, pack(reset.b = true, reset.t0 = true, reset.t1 = true,
                                         reset.t2 = true, reset.nc = true));
    (bar.barrier)();
  }

  /// Sends the management core its message, once that core has taken the one before.
  static wait_result deassert_reset(const auto& bar, wait_bound auto bound) {
    constexpr auto code = bar0.arc_message.code;
    if (const wait_result taken = bar.poll(bound, bar0.arc_control.interrupt = false); !taken.met)
      return taken;
    bar.write(bar0.arc_argument = 0);
    bar.write(code = code.deassert_riscv_reset);
    (bar.barrier)();
    bar.modify(bar0.arc_control.interrupt = true);
    return bar.poll(bound, code = code.riscv_reset_deasserted);
  }

  /// T0's start override is a configuration word, which the NoC cannot reach. Core B can, and
  /// always starts at address 0. So it runs four instructions there, and that line of L1 is then
  /// restored.
  static void prepare_start(const auto& held) {
    constexpr std::uint64_t word = address(wormhole::config, wormhole::config.start_override);
    constexpr std::uint32_t offset = word & 0xFFF;
    static_assert(offset < 0x800, "a store's offset has 11 bits and a sign");
    constexpr std::uint32_t program[] = {
        (word - offset) | 0x2B7,                          // lui t0, the word's page
        offset >> 5 << 25 | (offset & 31) << 7 | 0x2A023, // sw  zero, offset(t0)
        0x2023,                                           // sw  zero, 0(zero)
        0x6F,                                             // j   .
    };
    std::uint32_t saved[std::size(program)];
    const auto l1 = held.window(tile.l1);
    l1.read_block(0, saved, std::size(saved));
    l1.write_block(0, program, std::size(program));
    (held.barrier)();
    held.write(tile.soft_reset.b = false);
    // If B cannot run, neither can T0, and the caller's own wait for its firmware reports that.
    static_cast<void>(wait_until(attempts{100}, [&] { return l1.read(0) == 0; }));
    held.write(tile.soft_reset.b = true);
    (held.barrier)();
    l1.write_block(0, saved, std::size(saved));
  }
};

}
