#pragma once

#include "npu.hpp"

#include <tilehal/tilehal.hpp>

#include <cstdint>

namespace driver {

constexpr auto tile = npu::tile;
using tile_position = tilehal::tile_of<decltype(tile)>;

/// Starts a tile on its first `length` inputs.
void start(auto& bus, tile_position where, tilehal::bounded<1, 256> length) {
  tilehal::open(bus, tile, where).modify(tile.control.length = length, tile.control.start = true);
}

/// Safe while the tile runs: `start` is singlepulse, so `modify` does not fire it again.
void round_to_nearest(auto& bus, tile_position where) {
  tilehal::open(bus, tile, where).modify(tile.control.rounding = tile.control.rounding.nearest);
}

/// Gives every tile the same weights.
void load_weights(auto& bus, const std::uint8_t (&weights)[2][3]) {
  for (const auto where : tilehal::tiles(tile))
    for (unsigned i = 0; i < 2; ++i)
      for (unsigned j = 0; j < 3; ++j)
        tilehal::open(bus, tile, where)
            .at(tile.weight, tilehal::masked(i), tilehal::masked(j))
            .write(tile.weight.value = weights[i][j]);
}

/// Waits for a tile, and clears its `done` flag alone. Returns false if it does not finish.
bool finish(auto& bus, tile_position where) {
  const auto unit = tilehal::open(bus, tile, where);
  if (!unit.poll(tilehal::attempts{100}, tile.status.done = true))
    return false;
  unit.write(tile.status.done = true);
  return true;
}

/// Enables either queue, and returns its depth. The two differ, so their type is a family.
template <class Bus> unsigned enable(tilehal::handle<Bus, decltype(npu::queue_t)> queue) {
  queue.modify(npu::queue_t.setup.enable = true);
  return queue.read(npu::queue_t.setup.depth);
}

}
