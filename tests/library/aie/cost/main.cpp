// Runs each operation a thousand times for callgrind, and checks that it did its work.
#include "operations.hpp"

#include <cstdint>
#include <cstdio>
#include <sys/mman.h>

int main() {
  // Anonymous memory stands in for tile (7, 2).
  auto* const tile = reinterpret_cast<std::uint32_t*>(0x200'0000'0000 + (7 << 23) + (2 << 18));
  if (mmap(tile, 1 << 18, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) !=
      tile) {
    std::perror("mmap");
    return 1;
  }
  for (unsigned i = 0; i < 1000; ++i) {
    descriptor(7, 2, 4, 0x1000, 128, 1, 8, 4, 8, 4, 1);
    counter(7, 2, i % 4, 28, 29);
    connection(7, 2, tilehal::aie::port_kind::dma, 1, tilehal::aie::port_kind::north, 5);
  }
  const bool done = tile[0x1D08C / 4] == 0x0703'0001 && tile[0x31004 / 4] == 0x1D1C'1D1C &&
                    tile[0x3F050 / 4] == 0x8000'0003;
  return done ? 0 : 1;
}
