#include "kernel.hpp"
#include "versal.hpp" // generated from the two pages

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/tilehal.hpp>

#include <iostream>
#include <span>

namespace {

namespace aie = tilehal::aie;

constexpr auto memory = versal::aie_memory_module;
constexpr auto core = versal::aie_core_module;
constexpr auto y = memory.dma_bd4_2d_y;
constexpr auto control = core.performance_ctrl1;
constexpr tilehal::coord where{.column = 7, .row = 3};

// The compiler knows every address on the pages.
static_assert(tilehal::address(memory, y, {.column = 49, .row = 8}) == 0x200'18A1'D08C);

/// Prints a write to one of the two registers, by the names on its page.
void show_write(const tilehal::bus_event& event) {
  static const tilehal::address_map pages{versal::Device};
  const auto word = tilehal::decode_word(pages, event);
  if (!event.writing || !word)
    return;
  std::cout << "   write " << tilehal::to_hex(event.value, 32) << " to " << word->name
            << "\n        ";
  for (const tilehal::decoded_field& field : word->fields)
    std::cout << ' ' << field.name << '=' << field.text();
  std::cout << '\n';
}

}

void show_header() {
  std::cout << "   versal::aie_memory_module.dma_bd4_2d_y      "
            << tilehal::to_hex(tilehal::address(memory, y, where)) << " in tile (7,3)\n"
            << "   versal::aie_core_module.performance_ctrl1   "
            << tilehal::to_hex(tilehal::address(core, control, where)) << " in tile (7,3)\n";
}

matrix tilize_on_ai_engine(const matrix& rows) {
  constexpr aie::vc1902 device;
  tilehal::mock mock{device};
  aie::model::array model{aie::model::vc1902};
  mock.attach(model);
  tilehal::trace bus{mock, show_write};

  aie::tilize_engine engine{bus, device, {.column = 7, .row = 3}};
  const ckernel::scoped_engine bound{engine};
  auto& tile = engine.tile();
  tile.memory().write(rows_at, std::as_bytes(std::span{rows}));
  set_up_buffers();

  // Counter 2 runs from user event 0 to user event 1.
  tilehal::open(bus, core, where)
      .modify(control.cnt2_start_event = 124, control.cnt2_stop_event = 125);
  const std::uint64_t before = model.steps();
  tile.raise(aie::vc1902::core_event::user_event_0);
  kernel();
  const std::uint64_t steps = model.steps() - before;
  tile.raise(aie::vc1902::core_event::user_event_1);

  const std::uint32_t counted = tile.core_counter(2).read();
  std::cout << "   counter 2 counted " << counted << " model steps (not cycles of silicon)\n";
  expect(counted == steps, "counter 2 brackets the run");
  expect(tilehal::open(bus, memory, where).read(tilehal::actual(y.y_wrap)) == 2 * block,
         "the generated header reads back the engine's Y_Wrap");

  matrix tiles(rows.size());
  tile.memory().read(tiles_at, std::as_writable_bytes(std::span{tiles}));
  return tiles;
}
