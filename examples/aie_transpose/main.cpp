// A transpose by DMA, with the core off. One function serves three generations.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/backend/mock.hpp>

#include <cstdio>

namespace aie = tilehal::aie;
using tilehal::checked;

/// Turns 4 rows of 8 words at address 0 into 8 rows of 4 at 0x1000.
template <class Tile> tilehal::wait_result transpose(const Tile& tile) {
  using descriptor = typename Tile::descriptor;
  tile.connect(aie::ports::dma<0>, aie::ports::dma<0>);
  tile.write_descriptor(
      0, aie::strided<descriptor>(0, {.count = 4, .step = 8}, {.count = 8, .step = 1}));
  tile.write_descriptor(1, {.address = 0x1000, .length = 128});
  tile.s2mm(0).start(1);
  tile.mm2s(0).start(0);
  return tile.s2mm(0).wait_idle(tilehal::attempts{100});
}

bool run(const char* name, const aie::device auto& device, const aie::model::shape& shape) {
  aie::model::array model{shape, {.clocks_on = true}};
  tilehal::mock bus{device};
  bus.attach(model);

  const aie::compute_tile tile{bus, device, {.column = 2, .row = 3}};
  for (unsigned word = 0; word < 32; ++word)
    tile.memory().write_word(checked(4 * word), word);

  bool right = transpose(tile).met;
  std::printf("%s:", name);
  for (unsigned word = 0; word < 32; ++word) {
    const unsigned seen = tile.memory().read_word(checked(0x1000 + 4 * word));
    std::printf(word % 4 == 0 ? "  %u" : ",%u", seen);
    right = right && seen == word % 4 * 8 + word / 4;
  }
  std::printf("\n");
  return right;
}

int main() {
  const std::uint64_t base = 0x4000'0000;
  const bool right = run("AIE1", aie::vc1902{}, aie::model::vc1902) &&
                     run("AIE-ML", aie::ve2802{}, aie::model::ve2802) &&
                     run("AIE2P", aie::npu2{base}, aie::model::npu2(base));
  return right ? 0 : 1;
}
