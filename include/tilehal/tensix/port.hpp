#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// Unpackers and packers address L1 in lines of this many bytes.
inline constexpr std::uint32_t line_bytes = 16;

/// Dst has 16 datums a row, so a tile takes this many rows.
inline constexpr std::uint32_t dst_tile_rows = 64;

/// How a T core configures its coprocessor and sends it instructions. Writing a register of the
/// chip's `op` pushes that instruction, with its opcode filled in:
///
///   port.thread.write(op.mova2d.eight_rows = true, op.mova2d.dst_row = 8);
///
/// Stores to `config` and pushes travel separately, so either can overtake the other.
template <class Bus, tensix_chip Chip> struct port {
  /// The port's chip: `wormhole_b0` or `blackhole_a0`.
  using chip_type = Chip;

  /// A handle on the configuration words.
  [[no_unique_address]] decltype(open(std::declval<Bus&>(), Chip::cfg)) config;
  /// A handle on the instructions. Writing one of its registers pushes that instruction.
  [[no_unique_address]] decltype(open(std::declval<Bus&>(), Chip::op)) thread;

  /// Borrows `t0_bus`, which has the addresses that core T0 sees.
  constexpr explicit port(Bus& t0_bus, Chip /*chip*/)
      : config{open(t0_bus, Chip::cfg)}, thread{open(t0_bus, Chip::op)} {}

  /// Holds later instructions until the stores to `config` have arrived.
  void await_config() const {
    constexpr auto wait = Chip::op.stallwait;
    thread.write(wait.hold = wait.hold.all, wait.config_stored = true);
  }

  /// Returns when every pushed instruction has finished: its output is then in L1, and its
  /// configuration may change. The hardware stalls the load, so only the host can time it out.
  void drain() const {
    thread.write(Chip::op.done = 0); // keeps the load from overtaking the last push
    [[maybe_unused]] std::uint32_t answer = thread.read(Chip::op.done);
#if defined(__riscv)
    // The core runs on past a load until something uses its result.
    __asm__ volatile("andi %0, %0, 0" : "+r"(answer) : : "memory");
#endif
  }
};

}
