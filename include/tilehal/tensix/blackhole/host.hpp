#pragma once

#include <tilehal/core/bounded.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/devices/blackhole/bar0.hpp>
#include <tilehal/devices/blackhole/tensix.hpp>
#include <tilehal/tensix/blackhole/chip.hpp>
#include <tilehal/tensix/detail/host_side.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::detail {

template <class Bus> blackhole_a0 chip_of(const handle_on<Bus, decltype(blackhole::tensix)>& tile);

template <> struct host_side<blackhole_a0> {
  static constexpr auto tile = blackhole::tensix;
  static constexpr auto bar0 = blackhole::bar0;
  static constexpr auto windows = blackhole::bar0.window_2m;
  static constexpr std::uint64_t window_bytes = 2 << 20;
  static constexpr int last_window = 200;
  using window_number = bounded<0, last_window, window_subject>;

  static void aim_window(const auto& bar, window_number number, std::uint64_t page, std::uint64_t x,
                         std::uint64_t y) {
    constexpr auto tlb = bar0.tlb;
    bar.at(tlb, number)
        .write(tlb.low.page = masked(page), tlb.middle.x = masked(x), tlb.middle.y = masked(y),
               tlb.high.ordering = tlb.high.ordering.strict);
  }

  /// tt-metal 0.59 turns Dst's clock gating off before any kernel runs, in brisc.cc.
  static void prepare_start(const auto& held) {
    held.write(tile.start_override.t0 = false);
    held.write(tile.dst_clock_gating = 0);
  }
};

}
