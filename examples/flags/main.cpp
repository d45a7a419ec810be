// Changing a register without losing the flags beside it.
#include "board.hpp"

#include <tilehal/backend/mock.hpp>
#include <tilehal/tilehal.hpp>

namespace {

constexpr auto csr = board::timer.csr;

bool interrupts_enabled = true; // stands in for the processor's mask, such as PRIMASK

class interrupts_off {
public:
  interrupts_off() { interrupts_enabled = false; }
  interrupts_off(const interrupts_off&) = delete;
  interrupts_off& operator=(const interrupts_off&) = delete;
  ~interrupts_off() { interrupts_enabled = before_; }

private:
  bool before_ = interrupts_enabled;
};

void start(const auto& timer) {
  const interrupts_off guard; // a handler changes this register too
  timer.modify(csr.enable = true, csr.mode = csr.mode.repeat);
}

}

int main() {
  constexpr auto at = tilehal::address(board::timer, csr);
  tilehal::mock bus{board::Device};
  const auto timer = tilehal::open(bus, board::timer);

  bus.poke(at, tilehal::pack(csr.overflow = true));
  start(timer);

  auto seen = timer.read(csr);
  bus.poke(at, seen.raw() | tilehal::pack(csr.capture = true)); // a capture arrives just now
  timer.acknowledge(seen);                                      // clears Overflow, and only that
  timer.write(seen.set(csr.enable = false));                    // spares both flags

  const auto now = timer.read(csr);
  return seen[csr.overflow] && !now[csr.overflow] && now[csr.capture] && !now[csr.enable] ? 0 : 1;
}
