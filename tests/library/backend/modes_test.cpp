// Registers that share an address: their modes in the tables, on the mock and in a trace.
#include "described.hpp"

#include <tilehal/backend/expectation.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/description/tables.hpp>

#include <doctest/doctest.h>

#include <sstream>

namespace {

using doctest::Contains;
using tilehal::mock;
using u32 = std::uint32_t;

const auto& serial() {
  static const auto& modules = described(R"(
module com0 at 0x1000
  cluster I2C at 0
    register STATUS at 0
      0 Lost w1c
    register COUNT at 4 width 8 reset 0x11
  cluster USART at 0 alternate
    register STATUS at 0 reset 0x100
      1:0 Level
      8 Idle ro
    register COUNT at 4
  register ALONE at 8
module com1 at 0x2000 like com0)");
  return modules;
}

/// The name of the register that an access in `mode` reaches.
std::string name_in(const tilehal::address_map& map, std::uint64_t address, u32 mode) {
  const auto site = map.find(address, 32, true, 0, mode);
  return site && site->node->mode == mode ? site->name() : "";
}

u32 mode_in(const tilehal::description::layout_tables& layout, std::string_view name) {
  for (const tilehal::node_spec& node : layout.nodes)
    if (node.name == name)
      return node.mode;
  throw std::logic_error{"no such row"};
}

}

TEST_CASE("a register has a mode exactly when another has one of its addresses") {
  const auto& all = tables_of(R"(
module spi at 0x1000
  register SHARED at 0
  register OWN at 4
  register WORD at 8
  register BYTE at 0xB width 8 alternate
  register LONE_ALTERNATE at 0x10 alternate
  register FAR at 0x20
module spi1 at 0x2000 like spi
module twi at 0x1000 alternate
  register SHARED at 0
  register OWN at 0xC
module tiles at 0 alternate
  columns 1..2 stride 0x1010
  rows 0..0 stride 0
  register NEAR at 0 width 8
  register OWN at 4)");
  const auto &spi = all.layouts()[0], &twi = all.layouts()[1], &tiles = all.layouts()[2];
  for (const char* name : {"SHARED", "WORD", "BYTE", "FAR", "LONE_ALTERNATE"})
    CHECK(mode_in(spi, name) != 0);
  CHECK(mode_in(tiles, "NEAR") != 0);
  CHECK(mode_in(twi, "SHARED") != 0);
  CHECK(mode_in(twi, "SHARED") != mode_in(spi, "SHARED"));
  CHECK((mode_in(spi, "OWN") | mode_in(twi, "OWN") | mode_in(tiles, "OWN")) == 0);
  CHECK(mode_in(tables_of("module m at 0\n register R at 0 alternate").layouts()[0], "R") == 0);
}

TEST_CASE("the mode of a family's or a fold's register leads to each member's own") {
  const auto& all = tables_of(R"(
module tim1 at 0x1000
  register CCMR1_OUT at 0
  register CCMR1_IN at 0 alternate
  register CCMR2_IN at 4
  register CCMR2_OUT at 4 alternate
  fold CCMR{1..2}_IN
module tim2 at 0x2000
  register CCMR1_IN at 0
  register CCMR1_OUT at 0 alternate
module other at 0x2000 alternate
  register CCMR1_OUT at 0
family timer tim1|tim2|other)");
  const tilehal::address_map map{all};
  const u32 folded = mode_in(all.layouts()[0], "CCMR%s_IN");
  CHECK(name_in(map, 0x1000, folded) == "tim1.CCMR1_IN");
  CHECK(name_in(map, 0x1004, folded) == "tim1.CCMR2_IN");
  const u32 shared = mode_in(all.families()[0].layout, "CCMR1_OUT");
  CHECK(name_in(map, 0x1000, shared) == "tim1.CCMR1_OUT");
  CHECK(name_in(map, 0x2000, shared) == "tim2.CCMR1_OUT");
  CHECK(name_in(map, 0x2000, mode_in(all.layouts()[2], "CCMR1_OUT")) == "other.CCMR1_OUT");
}

TEST_CASE("an access in a mode has that register's effects, reset value and name") {
  mock bus{serial()};
  const u32 usart = bus.map().mode_named(0x2000, "com1.usart.STATUS");
  std::ostringstream log;
  tilehal::trace traced{bus, bus.map(), log};
  bus.on_write(0x2000, [&](std::uint64_t) { bus.use_mode(0); }); // as a handle in a hook does
  traced.use_mode(usart);
  traced.write<u32>(0x2000, 3);
  CHECK(bus.mode() == usart);
  traced.read<u32>(0x2000);
  traced.use_mode(0);
  traced.write<u32>(0x2000, 3);
  CHECK(bus.peek(0x2000) == 0x102);
  CHECK(log.str() == "write 0x2000 0x00000003  com1.USART.STATUS Level=3\n"
                     "read  0x2000 0x00000103  com1.USART.STATUS Level=3 Idle=1\n"
                     "write 0x2000 0x00000003  com1.I2C.STATUS Lost=1\n");
}

TEST_CASE("a failed access is named by its mode, since it has no value to choose an alternate") {
  const tilehal::address_map map{described(R"(
module m at 0
  register PLAIN at 0
    7:4 Level
  register MARKED at 0 reset 1 alternate
    7:4 Speed)")};
  tilehal::bus_event event{{0, 32, true, 1}, tilehal::bus_action::write};
  CHECK(describe(map, event) == "write 0x0 0x00000001  m.MARKED Speed=0");
  event.failed = true;
  CHECK(describe(map, event) == "# failed: write 0x0  m.PLAIN");
  event.mode = map.mode_named(0, "m.MARKED");
  CHECK(describe(map, event) == "# failed: write 0x0  m.MARKED");
}

TEST_CASE("an expectation tells alternates apart when the access names one") {
  mock bus{serial()};
  const auto outcome = [&](u32 mode, const char* line) {
    const tilehal::expectation expected{bus, line};
    bus.use_mode(mode);
    bus.write<u32>(0x1000, 1);
  };
  const u32 usart = bus.map().mode_named(0x1000, "com0.USART.STATUS");
  CHECK(FAILURE(outcome(usart, "write com0.USART.STATUS Level=1")).empty());
  CHECK(FAILURE(outcome(0, "write com0.USART.STATUS Level=1")).empty());
  CHECK(MESSAGE_OF(outcome(usart, "write com0.I2C.STATUS Lost=1")) ==
        Contains("got:      write 0x1000 0x00000001  com0.USART.STATUS Level=1"));
}

TEST_CASE("a mode can be assumed for raw accesses") {
  mock bus{serial()};
  bus.write<u32>(0x1000, 1);
  CHECK(bus.peek(0x1000) == 0);
  bus.assume_mode("usart");
  bus.assume_mode("com1.I2C");
  bus.write<u32>(0x1000, 1);
  bus.write<u32>(0x2000, 1);
  CHECK(bus.peek(0x1000) == 1);
  CHECK(bus.peek(0x2000) == 0);
  CHECK(describe(bus.map(), {{0x1000, 32, true, 1}, tilehal::bus_action::write}) ==
        "write 0x1000 0x00000001  com0.USART.STATUS Level=1");
  for (const char* name : {"USAR", "ALONE", ""})
    CHECK(MESSAGE_OF(bus.assume_mode(name)) == Contains("no register that shares an address"));
}

TEST_CASE("peek and poke reach the whole of a wider alternate") {
  mock bus{serial()};
  CHECK(bus.peek(0x1004) == 0x11);
  bus.poke(0x2004, 0x1234);
  CHECK(bus.peek<u32>(0x2004) == 0x1234);
  bus.use_mode(bus.map().mode_named(0x1004, "com0.USART.COUNT"));
  bus.write<u32>(0x1004, 0xAABB'CCDD);
  CHECK(bus.peek(0x1004) == 0xAABB'CCDD);
  CHECK(bus.peek<std::uint8_t>(0x1004) == 0xDD);
}

TEST_CASE("a word of unknown width belongs to the first register that can hold it") {
  const tilehal::address_map map{serial()};
  const auto decoded = [&](std::uint64_t address, std::uint64_t value) {
    const auto word = decode_word(map, {.address = address, .value = value});
    return word ? word->name + '/' + std::to_string(word->bits) : "";
  };
  CHECK(decoded(0x1004, 0xFF) == "com0.I2C.COUNT/8");
  CHECK(decoded(0x1004, 0x100) == "com0.USART.COUNT/32");
  CHECK(decoded(0x1009, 1) == "com0.ALONE+0x1/0");
}
