#include "firmware.hpp"

#include <tilehal/backend/expectation.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstring>
#include <vector>

using namespace stm32_firmware;
using tilehal::address;

TEST_CASE("the clock starts in the manual's order") {
  bus.reset();
  const tilehal::expectation expected{bus, R"(
    read  FLASH.ACR
    write FLASH.ACR       LATENCY=4
    write RCC.RCC_PLLCFGR PLLSRC=2 PLLM=3 PLLN=72 PLLREN=1
    read  RCC.RCC_CR
    write RCC.RCC_CR      PLLON=1
    read  RCC.RCC_CR      PLLRDY=0
    read  RCC.RCC_CR      PLLRDY=1
    read  RCC.RCC_CFGR
    write RCC.RCC_CFGR    SW=3
    read  RCC.RCC_CFGR    SWS=3
  )"};
  CHECK(start_clock());
}

TEST_CASE("the board does not start if the PLL never locks") {
  bus.reset();
  CHECK(!start_board());
}

TEST_CASE("one driver serves every port, and leaves the debugger's pins alone") {
  bus.reset();
  for (const port each :
       {port{tilehal::open(bus, stm32::gpioa)}, {tilehal::open(bus, stm32::gpiob)}})
    make_alternate(each, 9, 7);
  CHECK(bus.peek(address(stm32::gpioa, stm32::gpioa.moder)) == 0xABFB'FFFF);
  CHECK(bus.peek(address(stm32::gpiob, stm32::gpiob.moder)) == 0xFFFB'FEBF);
  CHECK(bus.peek(0x4800'0424) == 0x70); // the second of GPIOB's two function registers
}

TEST_CASE("a DMA channel sends the program's own buffer") {
  /// Channel 3, which copies its frames as soon as it is enabled.
  struct channel_model : tilehal::device_model {
    std::vector<std::uint16_t> sent;
    std::uint64_t destination = 0;

    void on_write(std::uint64_t at, std::uint64_t value, unsigned /*bits*/) override {
      constexpr std::uint64_t status = 0x4002'0000, control = status + 0x30;
      if (at != control || (value & 1) == 0)
        return;
      sent.resize(bus.peek(control + 4));
      destination = bus.peek(control + 8);
      const auto source = bus.buffer_at(bus.peek(control + 12), 2 * sent.size());
      std::memcpy(sent.data(), source.data(), source.size());
      bus.poke(status, 1u << 9);
    }
  } channel;
  bus.reset();
  bus.attach(channel);
  const std::array<std::uint16_t, 3> frames{10, 20, 30};
  start_sending(3, frames);
  CHECK(finish_sending(3));
  bus.detach(channel);
  CHECK(channel.sent == std::vector<std::uint16_t>{10, 20, 30});
  CHECK(channel.destination == address(stm32::spi1, stm32::spi1.dr));
}

TEST_CASE("the timer's handler clears its own flag, and no other") {
  constexpr std::uint64_t flags = address(stm32::tim2, stm32::tim2.sr);
  bus.reset();
  bus.poke(flags, 0b11);
  timer_interrupt();
  timer_interrupt();
  CHECK(ticks == 1);
  CHECK(bus.peek(flags) == 0b10);
}

TEST_CASE("an interrupt's number finds its register") {
  const tilehal::expectation expected{bus, "write NVIC.ISER3 0x20"};
  enable_interrupt(101);
}
