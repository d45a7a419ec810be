// The vector table and reset handler. There are no static constructors to call.
#include "startup.hpp"

extern "C" std::uint32_t data_image[], data_begin[], data_end[], bss_end[]; // from microbit.ld

extern "C" [[noreturn]] void reset() {
  const std::uint32_t* from = data_image;
  for (volatile std::uint32_t* to = data_begin; to != bss_end; ++to)
    *to = to < data_end ? *from++ : 0;
  microbit::run();
}

namespace {

/// Asks the debugger for a service. The arguments are in r0 and r1 already, where it looks.
[[gnu::naked]] void semihost(std::uint32_t /*operation*/, const void* /*block*/) {
  __asm__("bkpt 0xab; bx lr");
}

[[noreturn]] void fault() { microbit::stop(99); }

[[gnu::used, gnu::section(".vectors")]] void (*const vectors[])() = {reset, fault, fault};

}

void microbit::stop(std::uint32_t status) {
  // Arm semihosting: SYS_EXIT_EXTENDED, with the reason "application exit".
  const std::uint32_t block[] = {0x20026, status};
  for (;;)
    semihost(0x20, block);
}
