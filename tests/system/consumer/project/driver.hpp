#pragma once

#include "board.hpp"

#include <tilehal/tilehal.hpp>

/// The overlay renames CTL, so this compiles only where it was applied.
void start_uart(auto& bus) {
  constexpr auto control = board::uart.control;
  tilehal::open(bus, board::uart)
      .modify(control.enable = true, control.divider = tilehal::actual(8));
}
