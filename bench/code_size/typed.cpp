#include "measured.hpp"

#include <tilehal/tilehal.hpp>

namespace {

using tilehal::masked;

constexpr tilehal::direct bus;
constexpr auto timer = tilehal::open(bus, measured::timer);
constexpr auto ctrl = measured::timer.ctrl;
constexpr auto status = measured::timer.status;

}

extern "C" {

void write_constant() { timer.write(ctrl.enable = 1, ctrl.mode = 5, ctrl.period = 1000); }

void write_run_time(unsigned scale, unsigned period) {
  timer.write(ctrl.scale = masked(scale), ctrl.period = masked(period));
}

void modify_constant() { timer.modify(ctrl.mode = 5, ctrl.scale = 3); }

void modify_run_time(unsigned period) { timer.modify(ctrl.period = masked(period)); }

void modify_beside_flag(unsigned level) { timer.modify(status.level = masked(level)); }

unsigned read_field() { return timer.read(ctrl.period); }

bool read_bit() { return timer.read(status.done); }
}
