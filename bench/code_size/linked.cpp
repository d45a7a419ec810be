#include "measured.hpp"

#include <tilehal/tilehal.hpp>

// Whole programs, for what only a link shows. `run` links each entry point alone.
namespace {

constexpr tilehal::direct bus;
constexpr auto timer = measured::timer;

}

/// A driver that is compiled apart from its bus. Being weak keeps the compiler from inlining it.
[[gnu::weak]] void enable(tilehal::any_bus& erased) {
  tilehal::open(erased, timer).write(timer.ctrl.enable = true);
}

extern "C" {

void store_through_any_bus() {
  tilehal::any_bus erased{bus};
  enable(erased);
}

void store_at_masked_index(unsigned pin) {
  tilehal::open(bus, timer).at(timer.pad, tilehal::masked(pin)).write(timer.pad = 1);
}
}
