// Prints what the Tensix model counts for one Float16_b tile in a block of 16, as rows of the table
// that scripts/bench makes.

#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

#include <cstdint>
#include <cstdio>

namespace tensix = tilehal::tensix;

namespace {

constexpr std::uint32_t block = 16;

tensix::model::cost cost_of_block(tensix::tensix_chip auto chip) {
  constexpr ckernel::format_pair formats{tilehal::data_format::Float16_b,
                                         tilehal::data_format::Float16_b};
  tensix::mock_tile tile{chip};
  tensix::engine engine{tile.bus, chip};
  engine.begin_tilize(formats, block);
  const tensix::model::cost before = tile.coprocessor.cost();
  engine.tilize({formats, block, 0x20000, 0x40000});
  return tile.coprocessor.cost() - before;
}

double per_tile(std::uint64_t count) { return static_cast<double>(count) / block; }

}

int main() {
  const auto first = cost_of_block(tensix::wormhole_b0{});
  const auto second = cost_of_block(tensix::blackhole_a0{});
  std::printf("| Stores for a tile, Wormhole; Blackhole | the vendor's fastest, 13.75 | 1; 1 | "
              "%.2f; %.2f |\n",
              per_tile(first.stores), per_tile(second.stores));
  std::printf("| Instructions for a tile, Wormhole; Blackhole | the vendor's fastest, 52 | "
              "18; none | %.1f; %.1f |\n",
              per_tile(first.instructions), per_tile(second.instructions));
  std::printf("| Lower bound in cycles for a tile, Wormhole | the vendor reports about 40 | "
              "40 to 72 | %.1f |\n",
              per_tile(first.cycles));
}
