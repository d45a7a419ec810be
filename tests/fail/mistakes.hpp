#pragma once

#include "sample.hpp"

#include <tilehal/tilehal.hpp>

// What each file in this folder makes one mistake with.
inline constexpr auto mem = sample::memory;
inline constexpr auto y = mem.dma_bd4_2d_y;
inline constexpr auto u = sample::uart0;

inline tilehal::direct bus;
inline const auto tile = tilehal::open(bus, mem, {.column = 3, .row = 2});
inline const auto uart = tilehal::open(bus, u);
