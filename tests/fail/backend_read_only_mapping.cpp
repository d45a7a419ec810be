// expect: this mapping is read-only
#include <tilehal/backend/mapped.hpp>
#include <tilehal/devices/aie1/aie_memory_module.hpp>
#include <tilehal/tilehal.hpp>

void program(tilehal::read_only_mapped& bus) {
  constexpr auto memory = aie1::aie_memory_module;
  tilehal::open(bus, memory, {.column = 3, .row = 2}).write(memory.dma_bd4_2d_y.y_wrap = 15);
}
