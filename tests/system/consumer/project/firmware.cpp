#include "driver.hpp"

extern "C" [[noreturn]] void reset() {
  tilehal::direct bus;
  start_uart(bus);
  for (;;)
    asm volatile("");
}
