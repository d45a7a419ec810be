// Constants, run-time values and tiles, on a header generated from two pages of AMD's manual.
#include "versal.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

#include <cstdio>

constexpr auto mem = versal::aie_memory_module;
constexpr auto y = mem.dma_bd4_2d_y;
static_assert(tilehal::address(mem, y, {.column = 49, .row = 8}) == 0x200'18A1'D08C);

unsigned program(auto& bus, unsigned pitch) {
  auto tile = tilehal::open(bus, mem, {.column = 3, .row = 2}); // row 0 does not compile
  tile.write(y.y_wrap = 15, y.y_offset = 64);                   // one store; 256 does not compile
  tile.modify(y.y_increment = tilehal::actual(8));              // "actual -1": stores 7
  tile.modify(y.y_offset = tilehal::checked(pitch));            // fails before the bus is touched
  return tile.read(y.y_wrap);
}

unsigned program_column(auto& bus, unsigned column, unsigned pitch) {
  auto next = tilehal::open(bus, mem, tilehal::checked(tilehal::coord{.column = column, .row = 2}));
  next.modify(y.y_offset = tilehal::masked(pitch));                 // cut to 13 bits, for free
  next.modify(y.y_wrap = tilehal::checked(tilehal::actual(pitch))); // a count, 1 to 256

  const auto value = next.read(y); // one load
  return value[y.y_offset] + value[tilehal::actual(y.y_wrap)];
}

int main() {
  tilehal::mock bus{versal::Device};
  if (program(bus, 100) != 15 || program_column(bus, 7, 256) != 512)
    return 1;

  for (const auto tile : tilehal::tiles(mem, {.column = 10, .row = 1}, {.column = 11, .row = 8}))
    tilehal::open(bus, mem, tile).write(y.y_offset = 1);

  try {
    program(bus, 9000);
  } catch (const tilehal::error& refused) {
    std::puts(refused.what()); // DMA_BD4_2D_Y.Y_Offset = 9000 is outside 0..8191
    return 0;
  }
  return 1;
}
