// The driver on the mock, whose registers behave as the SystemRDL says.
#include "driver.hpp"

#include <tilehal/backend/mock.hpp>

#include <cstdio>

namespace {

using driver::tile;

// tile[3][5] is at 0x6000_0000 + (3 * 8 + 5) * 0x1_0000. Column 4 would not compile.
constexpr tilehal::coord place{.column = 3, .row = 5};
constexpr std::uint64_t control = tilehal::address(tile, tile.control, place);
constexpr std::uint64_t status = tilehal::address(tile, tile.status, place);
static_assert(control == 0x601D'1100);

bool starts_once_and_spares_the_overflow_flag() {
  tilehal::mock bus{npu::Device};
  int starts = 0;
  bus.on_write(control, [&](std::uint64_t word) {
    starts += static_cast<int>(word >> 31);
    bus.poke(control, word); // as if the pulse could still be read
    bus.poke(status, 0b11);  // done, and overflow
  });
  driver::start(bus, place, 200);
  driver::round_to_nearest(bus, place);
  return starts == 1 && bus.peek(control) == 0x10C8 && driver::finish(bus, place) &&
         bus.peek(status) == 0b10;
}

bool gives_up_on_a_tile_that_hangs() {
  tilehal::mock bus{npu::Device};
  return !driver::finish(bus, place) && bus.writes() == 0;
}

bool loads_every_tile() {
  tilehal::mock bus{npu::Device};
  driver::load_weights(bus, {{1, 2, 3}, {4, 5, 6}});
  return bus.writes() == 192 && bus.peek(0x6000'1008) == 3 && bus.peek(0x601F'100C) == 4;
}

bool serves_both_queues() {
  tilehal::mock bus{npu::Device};
  return driver::enable<tilehal::mock>(tilehal::open(bus, npu::commands)) == 16 &&
         driver::enable<tilehal::mock>(tilehal::open(bus, npu::results)) == 64 &&
         bus.peek(0x4000'1000) == 0x4001;
}

}

int main() {
  int failures = 0;
  for (const auto test : {starts_once_and_spares_the_overflow_flag, gives_up_on_a_tile_that_hangs,
                          loads_every_tile, serves_both_queues})
    failures += test() ? 0 : 1;
  std::printf("%d failures\n", failures);
  return failures;
}
