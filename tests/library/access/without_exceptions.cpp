#include "library/access/recorder.hpp"
#include "sample.hpp"

#include <tilehal/tilehal.hpp>

// Built with -fno-exceptions, and linked with code that makes the same call with them.
void set_offset_without_exceptions(recorder& bus, unsigned offset) {
  constexpr auto mem = sample::memory;
  tilehal::open(bus, mem, {3, 2}).modify(mem.dma_bd4_2d_y.y_offset = tilehal::checked(offset));
}
