#include "kernel.hpp"

#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

matrix tilize_on_wormhole(const matrix& rows) {
  constexpr tilehal::tensix::wormhole_b0 chip;
  tilehal::tensix::mock_tile tile{chip};
  tilehal::tensix::engine engine{tile.bus, chip};
  const ckernel::scoped_engine bound{engine};

  tile.coprocessor.write_l1(rows_at, rows.data(), 2 * rows.size());
  set_up_buffers();
  kernel();

  matrix tiles(rows.size());
  tile.coprocessor.read_l1(tiles_at, tiles.data(), 2 * tiles.size());
  return tiles;
}
