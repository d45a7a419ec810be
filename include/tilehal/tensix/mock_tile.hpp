#pragma once

#include <tilehal/backend/mock.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/model/chip.hpp>
#include <tilehal/tensix/model/coprocessor.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// What core T0 of one tile sees, on a host: a mock with the Tensix model attached.
struct mock_tile {
  model::coprocessor coprocessor; ///< its `write_l1` and `read_l1` move data in and out
  mock bus;

  /// A Wormhole tile.
  mock_tile() : mock_tile{wormhole_b0{}} {}

  template <tensix_chip Chip>
  explicit mock_tile(Chip which)
      : coprocessor{model_of(which)}, bus{Chip::l1, Chip::cfg, Chip::op} {
    bus.attach(coprocessor);
  }

private:
  static const model::chip& model_of(wormhole_b0) { return model::wormhole_b0; }
  static const model::chip& model_of(blackhole_a0) { return model::blackhole_a0; }
};

}
