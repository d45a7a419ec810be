// The host fills one buffer while the DMA sends the other. A lock on each says whose turn it is:
// value 0 is empty, and 1 is full.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/backend/mock.hpp>

#include <cstdio>

namespace aie = tilehal::aie;
using tilehal::checked;

int main() {
  constexpr aie::vc1902 device;
  aie::model::array model{aie::model::vc1902};
  tilehal::mock bus{device};
  bus.attach(model);

  aie::ungate_clock(bus, device, {.column = 7, .row = 3});
  const aie::compute_tile tile{bus, device, {.column = 7, .row = 3}};
  constexpr tilehal::attempts patience{100};

  // Two descriptors that follow each other for ever. Each waits for its buffer to be full.
  tile.write_descriptor(
      0,
      {.address = 0x000, .length = 64, .lock = {.id = 0, .acquire = 1, .release = 0}, .next = 1});
  tile.write_descriptor(
      1,
      {.address = 0x100, .length = 64, .lock = {.id = 1, .acquire = 1, .release = 0}, .next = 0});
  // A third gathers six buffers.
  tile.write_descriptor(2, {.address = 0x1000, .length = 6 * 64});
  tile.connect(aie::ports::dma<0>, aie::ports::dma<0>);
  tile.s2mm(0).start(2);
  tile.mm2s(0).start(0);

  for (unsigned round = 0; round < 6; ++round) {
    const unsigned side = round % 2;
    const auto lock = tile.lock(checked(side));
    if (!lock.acquire(patience, 0))
      return 1;
    for (unsigned word = 0; word < 16; ++word)
      tile.memory().write_word(checked(0x100 * side + 4 * word), 16 * round + word);
    if (!lock.release(patience, 1))
      return 1;
  }
  if (!tile.s2mm(0).wait_idle(patience))
    return 1;

  for (unsigned word = 0; word < 6 * 16; ++word)
    if (tile.memory().read_word(checked(0x1000 + 4 * word)) != word)
      return 1;
  std::puts("96 words arrived in order through two buffers of 16");
}
