#pragma once

#include "library/access/recorder.hpp"
#include "sample.hpp"

#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

inline constexpr auto mem = sample::memory;
inline constexpr auto y = mem.dma_bd4_2d_y;
inline constexpr auto u = sample::uart0;

inline constexpr std::uint64_t y_at = 0x200'0189'D08C; // on tile (3, 2)
inline constexpr std::uint64_t uart_at = 0x4000'2000;

/// Handles on a recorder.
struct rig {
  recorder bus;
  tilehal::handle<recorder, decltype(mem)> tile = tilehal::open(bus, mem, {.column = 3, .row = 2});
  tilehal::handle<recorder, decltype(u)> uart = tilehal::open(bus, u);

  /// The one word that was stored last.
  std::uint64_t stored() { return bus.take().back().value; }
};
