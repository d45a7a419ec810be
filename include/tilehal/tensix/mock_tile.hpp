#pragma once

#include <tilehal/backend/mock.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/devices/wormhole/config.hpp>
#include <tilehal/devices/wormhole/l1.hpp>
#include <tilehal/devices/wormhole/thread.hpp>
#include <tilehal/tensix/model/coprocessor.hpp>

namespace tilehal::inline TILEHAL_ABI::tensix {

/// What core T0 of one tile sees, on a host: a mock with the Tensix model attached.
struct mock_tile {
  model::coprocessor coprocessor; ///< its `write_l1` and `read_l1` move data in and out
  mock bus{wormhole::l1, wormhole::config, wormhole::thread};

  mock_tile() { bus.attach(coprocessor); }
};

}
