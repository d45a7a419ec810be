// A timer's file calls its flags plain bits. Taken as stated, `modify` loses one. By default they
// are suspects, and the call does not compile. An overlay says that 0 clears them, and it spares
// them.

#include "as_stated.hpp"
#include "corrected.hpp"

#include <tilehal/tilehal.hpp>

#include <cstdint>
#include <cstdio>

namespace {

constexpr std::uint32_t update_flag = 1, capture_flag = 2;

/// The status register as the silicon has it. A capture arrives just before each write.
struct racing_timer {
  std::uint32_t flags = update_flag;

  template <class T> T read(std::uint64_t) { return static_cast<T>(flags); }
  template <class T> void write(std::uint64_t, T value) { flags = (flags | capture_flag) & value; }
};

std::uint32_t flags_after_clearing_update(auto tim2) {
  racing_timer bus;
  auto timer = tilehal::open(bus, tim2);
  timer.modify(tim2.sr.uif = false);
  return bus.flags;
}

}

int main() {
  const std::uint32_t before = flags_after_clearing_update(as_stated::tim2);
  const std::uint32_t after = flags_after_clearing_update(corrected::tim2);
  std::printf("as stated:        the capture is %s\n", before == capture_flag ? "kept" : "lost");
  std::printf("with the overlay: the capture is %s\n", after == capture_flag ? "kept" : "lost");
  return before == 0 && after == capture_flag ? 0 : 1;
}
