// Each operation finds its tile and checks every argument, as a call to AMD's driver does.
#include "operations.hpp"

#include <tilehal/aie/aie1.hpp>

namespace aie = tilehal::aie;
using tilehal::checked;

namespace {

tilehal::direct bus;

TILEHAL_INLINE auto tile_at(unsigned column, unsigned row) {
  return aie::compute_tile{bus, aie::vc1902{}, {checked(column), checked(row)}};
}

}

void descriptor(unsigned column, unsigned row, unsigned id, unsigned address, unsigned length,
                unsigned x_increment, unsigned x_wrap, unsigned x_offset, unsigned y_increment,
                unsigned y_wrap, unsigned y_offset) {
  tile_at(column, row)
      .write_descriptor(checked(id),
                        {.address = checked(address),
                         .length = checked(length),
                         .x = {checked(x_increment), checked(x_wrap), checked(x_offset)},
                         .y = {checked(y_increment), checked(y_wrap), checked(y_offset)}});
}

void counter(unsigned column, unsigned row, unsigned id, std::uint8_t start, std::uint8_t stop) {
  using event = aie::vc1902::core_event;
  tile_at(column, row).core_counter(checked(id)).set_events(event{start}, event{stop});
}

void connection(unsigned column, unsigned row, aie::port_kind from, unsigned input,
                aie::port_kind to, unsigned output) {
  tile_at(column, row).connect(checked(aie::port{from, input}), checked(aie::port{to, output}));
}
