#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/devices/wormhole/config.hpp>
#include <tilehal/devices/wormhole/thread.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// The configuration words, and the instructions.
inline constexpr auto cfg = wormhole::config;
inline constexpr auto op = wormhole::thread;

/// Unpackers and packers address L1 in lines of this many bytes.
inline constexpr std::uint32_t line_bytes = 16;

/// The size of L1.
inline constexpr std::uint32_t l1_bytes = 1464 * 1024;

/// Dst has 16 datums a row, so a tile takes this many rows.
inline constexpr std::uint32_t dst_tile_rows = 64;

/// A T core's way to its coprocessor: the instruction layer. Writing one of `op`'s registers pushes
/// that instruction, with its opcode filled in:
///
///   port.thread.write(op.mova2d.eight_rows = true, op.mova2d.dst_row = 8);
///
/// Stores to `config` and pushes travel separately, and can overtake each other both ways.
template <class Bus> struct port {
  [[no_unique_address]] decltype(open(std::declval<Bus&>(), cfg)) config;
  [[no_unique_address]] decltype(open(std::declval<Bus&>(), op)) thread;

  /// Borrows `t0_bus`, which has the addresses that core T0 sees.
  constexpr explicit port(Bus& t0_bus) : config{open(t0_bus, cfg)}, thread{open(t0_bus, op)} {}

  /// Holds later instructions until the stores to `config` have arrived.
  void await_config() const {
    thread.write(op.stallwait.hold = op.stallwait.hold.all, op.stallwait.config_stored = true);
  }

  /// Returns when every pushed instruction has finished: its output is then in L1, and its
  /// configuration may change. The load itself waits, so only the host can put a bound on it.
  void drain() const {
    thread.write(op.done = 0); // keeps the load from overtaking the last push
    [[maybe_unused]] std::uint32_t answer = thread.read(op.done);
#if defined(__riscv)
    __asm__ volatile("andi %0, %0, 0" : "+r"(answer) : : "memory"); // the core runs on until a use
#endif
  }
};

}
