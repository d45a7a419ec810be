// Counters across a column: each tile times a copy, and counts the descriptors that it finishes.
// On the mock, a cycle is one step of the model, and says nothing of silicon.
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
  aie::ungate_clock(bus, device, {.column = 7, .row = 8});

  for (unsigned row = 1; row <= 8; ++row) {
    const aie::compute_tile tile{bus, device, {.column = 7, .row = checked(row)}};
    const unsigned words = 128 * row;
    tile.connect(aie::ports::dma<0>, aie::ports::dma<0>);
    tile.write_descriptor(0, {.length = checked(4 * words)});
    tile.write_descriptor(1, {.address = 0x4000, .length = checked(2 * words), .next = 2});
    tile.write_descriptor(2, {.address = 0x6000, .length = checked(2 * words)});

    using event = aie::vc1902::memory_event;
    const auto finished = tile.memory_counter(0);
    finished.set_events(event::dma_s2mm_0_finished_bd, event::dma_s2mm_0_finished_bd);

    std::uint32_t cycles = 0;
    {
      const aie::cycle_count timing{tile.core_counter(2), cycles};
      tile.s2mm(0).start(1);
      tile.mm2s(0).start(0);
      if (!tile.s2mm(0).wait_idle(tilehal::attempts{1000}))
        return 1;
    }

    std::printf("row %u: %4u words, %u descriptors, %4u model steps\n", row, words, finished.read(),
                cycles);
    if (finished.read() != 2 || cycles < words || cycles > 2 * words)
      return 1;
  }
}
