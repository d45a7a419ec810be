// Firmware that uses the core's own registers. It ends the emulator with the line number of the
// first check that fails, or with 0.
#include <tilehal/cortex_m.hpp>

#include <cstdint>

extern "C" [[noreturn]] void reset();

namespace {

using namespace tilehal; // `cortex_m` must still name one namespace
using cortex_m::Exception;
using cortex_m::nvic;
using cortex_m::scb;

enum Interrupt : std::uint8_t { low, high };

// RAM keeps its contents through a reset, and nothing here fills it before `reset` runs.
volatile std::uint32_t ticks, order, reset_mark;
constexpr std::uint32_t asked_for_reset = 0x5EED'F00D;
tilehal::direct bus;

/// Asks the debugger for a service. The arguments are in r0 and r1 already, where it looks.
[[gnu::naked]] void semihost(std::uint32_t /*operation*/, const void* /*block*/) {
  __asm__("bkpt 0xab; bx lr");
}

[[noreturn]] void stop(std::uint32_t status) {
  const std::uint32_t application_exit[] = {0x20026, status};
  for (;;)
    semihost(0x20, application_exit);
}

void check(bool condition, std::uint32_t line = __builtin_LINE()) {
  if (!condition)
    stop(line);
}

void make_pending(Interrupt interrupt) {
  const auto controller = tilehal::open(bus, nvic);
  controller.write(nvic.ispr.setpend[tilehal::checked(interrupt)] = true);
  controller.barrier();
  __asm__ volatile("isb");
}

void on_fault() { stop(1); }
void on_tick() { ticks = ticks + 1; }
void on_high() { order = order * 10 + 2; }
void on_low() {
  order = order * 10 + 1;
  make_pending(high);
  order = order * 10 + 3;
}

/// The order in which the handlers' steps run, when the low interrupt raises the high one.
std::uint32_t order_with(cortex_m::priority_level<2> level_of_high) {
  order = 0;
  cortex_m::set_priority<2>(bus, high, level_of_high);
  make_pending(low);
  return order;
}

void check_systick() {
  const auto control = tilehal::open(bus, scb);
  ticks = 0;
  cortex_m::set_priority<2>(bus, Exception::systick, 3);
  check(cortex_m::priority<2>(bus, Exception::systick) == 3);
  cortex_m::start_systick(bus, 16'000);
  while (ticks < 3) {
  }
  std::uint32_t held = 0;
  {
#if defined(__ARM_ARCH_PROFILE) // clang-tidy reads this file for the host, which has no such guard
    const tilehal::cortex_m::interrupts_off guard;
#endif
    held = ticks;
    for (int i = 0; i < 3; ++i) { // three more periods pass, each seen as a pending exception
      control.write(scb.icsr.pendstclr = true);
      while (!control.read(scb.icsr.pendstset))
        check(ticks == held);
    }
    check(ticks == held);
  }
  __asm__ volatile("isb");
  check(ticks > held);
  cortex_m::stop_systick(bus);
  check(!control.read(scb.icsr.pendstset));
}

void check_interrupts() {
  cortex_m::set_priority<2>(bus, low, 2);
  cortex_m::enable_interrupt(bus, low);
  cortex_m::enable_interrupt(bus, high);
  check(order_with(1) == 123);
  check(order_with(3) == 132);
  cortex_m::disable_interrupt(bus, low);
  check(order_with(1) == 0);
  check(tilehal::open(bus, nvic).read(nvic.ispr.setpend[low]));
}

// The vectors from Reset on. The linker's script puts the stack pointer before them.
[[gnu::used, gnu::section(".vectors")]] void (*const vectors[])() = {
    reset,    on_fault, on_fault, on_fault, on_fault, on_fault, on_fault, on_fault, on_fault,
    on_fault, on_fault, on_fault, on_fault, on_fault, on_tick,  on_low,   on_high};

}

extern "C" void reset() {
  if (reset_mark == asked_for_reset) {
    check(!tilehal::open(bus, nvic).read(nvic.iser.setena[1]));
    stop(0);
  }
  check_systick();
  check_interrupts();
  reset_mark = asked_for_reset;
  cortex_m::system_reset(bus);
  stop(2);
}
