#pragma once

#include "library/access/recorder.hpp"
#include "parts.hpp"

#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

inline constexpr auto pads = parts::pads;
inline constexpr auto p = parts::plain;

inline constexpr std::uint64_t pads_at = 0x4001'0000, plain_at = 0x4002'0000;

/// Handles on a recorder: one on a module that has aliases, and one on a module that has none.
struct parts_rig {
  recorder bus;
  tilehal::handle<recorder, decltype(pads)> aliased = tilehal::open(bus, pads);
  tilehal::handle<recorder, decltype(p)> plain = tilehal::open(bus, p);
};
