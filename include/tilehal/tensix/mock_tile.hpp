#pragma once

#include <tilehal/backend/mock.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/tensix/chips.hpp>
#include <tilehal/tensix/detail/model_of.hpp>
#include <tilehal/tensix/model/coprocessor.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// What core T0 of one tile sees, on a host: a mock with the Tensix model attached.
struct mock_tile {
  model::coprocessor coprocessor; ///< its `write_l1` and `read_l1` move data in and out
  mock bus;

  /// A tile of the chip `wormhole_b0{}` or `blackhole_a0{}`.
  template <tensix_chip Chip>
  explicit mock_tile(Chip which)
      : coprocessor{detail::model_of(which)}, bus{Chip::l1, Chip::cfg, Chip::op} {
    bus.attach(coprocessor);
  }
};

}
