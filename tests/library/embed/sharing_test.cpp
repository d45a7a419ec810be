// Families, folds and joins in a description that the compiler reads.

#include "library/access/recorder.hpp"

#include <tilehal/embed/regs.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

using namespace tilehal::literals;
using tilehal::checked;

namespace {

constexpr char text[] = R"(tilehal 1
module A at 0x100 aliases set 0x1000
  register SR at 0 reset 4
    0 EN
    1 DONE w0c
  register AFL at 4
    3:0 AF{0..1} stride 4
  register AFH at 8
    3:0 AF{2..3} stride 4
  fold AFL|AFH.* into AF.SEL{0..3}
module B at 0x200 aliases set 0x1000
  register SR at 0
    0 EN
module DMA at 0x300
  register CH0_TOP at 0
    7:0 CH0_TOP
  register CH1_TOP at 8
    7:0 CH1_TOP
  register HI at 0x10 ro
  register LO at 0x14 ro
  join LO HI into NOW
  register M[{0..1}][{0..2}] at 0x20 stride 4
  fold CH{0..1}_* into CH
  register PIN0 at 0x40 reset 1
    0 ON
    2:1 M0
      0 IN
      1 OUT
    4:3 M1
      1 OUT
    fold M{0..1}
  register PIN1 at 0x44
    0 ON
  fold PIN{0..1}
  register IRQ at 0x48 w1s
  fold IRQ.* into ENABLE.LINE{0..19} bits 1
family PORT A|B
)";

constexpr auto chip = tilehal::embed::regs<text>;
constexpr auto a = chip["a"_name];
constexpr auto dma = chip["dma"_name];
constexpr auto port = chip["port"_name];

}

static_assert(tilehal::name_at(chip, 0x308).name == "CH1_TOP");
static_assert(tilehal::name_at(chip, 0x330).name == "M[1][1]");
static_assert(!std::is_convertible_v<tilehal::handle<recorder, decltype(dma)>,
                                     tilehal::handle<recorder, decltype(port)>>);

TEST_CASE("the compiler's reader makes a family") {
  constexpr auto enable = port["sr"_name]["en"_name];
  recorder bus;
  const tilehal::handle<recorder, decltype(port)> first = tilehal::open(bus, a),
                                                  second = tilehal::open(bus, chip["b"_name]);
  first.modify(enable = true);
  second.set_bits(enable);
  CHECK(bus.take() == accesses{{'r', 0x100, 0}, {'w', 0x100, 3}, {'w', 0x1200, 1}});
}

TEST_CASE("the compiler's reader folds and joins") {
  constexpr auto channel = dma["ch"_name];
  recorder bus;
  bus.memory = {{0x310, 1}, {0x314, 2}};
  tilehal::open(bus, a).write(a["af"_name]["sel"_name][checked(3)] = 5);
  tilehal::open(bus, dma).at(channel, checked(1)).write(channel["top"_name]["ch_top"_name] = 7);
  const auto block = tilehal::open(bus, dma);
  constexpr auto mode = dma["pin0"_name]["m"_name];
  block.write(mode[1] = mode["out"_name]);
  block.at(dma["pin"_name], 1).write(dma["pin"_name]["on"_name] = true);
  block.write(dma["enable"_name]["line"_name][checked(19)] = true);
  CHECK(bus.take() == accesses{{'w', 0x108, 0x50},
                               {'w', 0x308, 7},
                               {'w', 0x340, 9},
                               {'w', 0x344, 1},
                               {'w', 0x348, 0x8'0000}});
  CHECK(block.read(dma["now"_name]) == 0x1'0000'0002);
}
