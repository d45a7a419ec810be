// Firmware for drive-gdb.cmake, which finds its lines by the comments that end them.
#include "nrf51.hpp"
#include "startup.hpp"

#include <tilehal/tilehal.hpp>

namespace {

constexpr tilehal::direct bus;
constexpr auto pins = nrf51::gpio;
constexpr auto gpio = tilehal::open(bus, pins);

[[gnu::noinline]] void configure(tilehal::bounded<0, 1> one) {
  gpio.modify(pins.pin_cnf0.dir = pins.pin_cnf0.dir.output); // line 0
  gpio.modify(pins.pin_cnf1.dir = tilehal::masked(one));     // line 1
  gpio.modify(pins.pin_cnf2.dir = pins.pin_cnf2.dir.output); // line 2
  gpio.modify(pins.pin_cnf3.dir = pins.pin_cnf3.dir.output); // line 3
}

[[gnu::noinline]] std::uint32_t inspect() {
  const auto seen = gpio.read(pins.pin_cnf0);
  gpio.write(pins.pin_cnf4.pull = pins.pin_cnf4.pull.pullup); // line 4
  return seen.raw();
}

}

void microbit::run() {
  configure(1);
  microbit::stop(inspect() == 3 ? 0 : 1);
}

#if !__STDC_HOSTED__
// Unoptimised code may call these, and no C library is linked.
extern "C" void* memset(void* to, int byte, std::size_t size) {
  while (size-- != 0)
    static_cast<volatile char*>(to)[size] = static_cast<char>(byte);
  return to;
}
extern "C" void* memcpy(void* to, const void* from, std::size_t size) {
  while (size-- != 0)
    static_cast<volatile char*>(to)[size] = static_cast<const char*>(from)[size];
  return to;
}
#endif
