#include "described.hpp"

#include <tilehal/backend/expectation.hpp>

#include <doctest/doctest.h>

#include <sstream>

using doctest::Contains;
using tilehal::expectation;
using tilehal::mock;
using u32 = std::uint32_t;

namespace {

mock uart() {
  return mock{described("module uart at 0x1000 aliases set 0x100 clear 0x200\n"
                        " register CTRL at 0\n  0 Enable rw\n  2:1 Parity rw\n   2 EVEN\n"
                        "  7:4 Trim rw signed\n"
                        " register STATUS at 4 reset 2\n  0 Ready ro\n  1 Empty ro\n"
                        " register DATA at 8\n")};
}

/// Sends what the status register reads, once it is ready.
void driver(auto& bus, u32 control = 0xF5) {
  bus.template write<u32>(0x1000, control);
  u32 status = 0;
  for (int tries = 0; tries < 3 && (status & 1) == 0; ++tries)
    status = bus.template read<u32>(0x1004);
  bus.template write<u32>(0x1008, status);
  bus.template write<u32>(0x1200, 1);
}

constexpr std::string_view by_name = R"(
  write uart.CTRL   Enable=1 Parity=EVEN Trim=-1
  read  uart.STATUS                # not yet
  read  uart.STATUS Ready=1
  write uart.DATA   3
  clear uart.CTRL   Enable=1
)";

/// The failure of `driver` against `lines`, up to the end of the expectation's life.
doctest::String outcome(std::string_view lines, u32 control = 0xF5) {
  return failure_of([&] {
           mock bus = uart();
           const expectation expected{bus, lines};
           driver(bus, control);
         })
      .c_str();
}

}

TEST_CASE("an expectation checks writes by name, and answers reads") {
  CHECK(outcome(by_name) == "");
  std::string saved = "\xEF\xBB\xBF";
  for (const char each : by_name)
    saved += each == '\n' ? "\t\r\n" : std::string{each};
  CHECK(outcome(saved) == "");
}

TEST_CASE("an expectation takes names in any letter case, and prefers the exact one") {
  mock bus{described("module M at 0\n register R at 0\n  0 on\n  1 ON\n  3:2 Mode\n   2 FAST\n")};
  const expectation expected{bus, "read m.r ON=1 mode=fast"};
  CHECK(bus.read<u32>(0) == 0b1010);
}

TEST_CASE("the first difference is shown decoded") {
  CHECK(outcome(by_name, 0xF3) ==
        "expectation: access 1 differs from line 2\n"
        "  expected: write uart.CTRL   Enable=1 Parity=EVEN Trim=-1\n"
        "  got:      write 0x1000 0x000000f3  uart.CTRL Enable=1 Parity=1 Trim=-1");
  CHECK(outcome("write uart.DATA") == Contains("got:      write 0x1000"));
  CHECK(outcome("read uart.CTRL") == Contains("access 1 differs"));
  CHECK(outcome("write uart.CTRL") == Contains("expected: no more accesses\n  got:      read"));
  CHECK(outcome(std::string{by_name} + "read uart.DATA") == Contains("got:      no more accesses"));
  const std::string before_clear{by_name.substr(0, by_name.find("clear"))};
  CHECK(outcome(before_clear + "set uart.CTRL Enable=1") == Contains("(clear alias) Enable=1"));
  CHECK(outcome(before_clear + "write uart.CTRL Enable=1") == Contains("access 5 differs"));
  CHECK(outcome(before_clear + "clear uart.CTRL") == Contains("access 5 differs"));
}

TEST_CASE("a difference that the driver swallowed is still reported") {
  mock bus = uart();
  expectation expected{bus, "write uart.DATA 1"};
  CHECK(!FAILURE(bus.write<u32>(0x1008, 2)).empty());
  bus.write<u32>(0x1008, 1);
  CHECK(MESSAGE_OF(expected.verify()) == Contains("got:      write 0x1008 0x00000002"));
}

TEST_CASE("a line that makes no sense is refused with its number") {
  CHECK(outcome("\nwirte uart.CTRL") == Contains("line 2, \"wirte uart.CTRL\": a line starts"));
  CHECK(outcome("write") == Contains("name or an address must follow"));
  CHECK(outcome("write 0x1000") == Contains("is not a number"));
  CHECK(outcome("write uart.CTRL 1 2") == Contains("\"2\" is not FIELD=VALUE"));
  CHECK(outcome("write uart.CTRL Enabel=1") == Contains("no field Enabel; this word has Enable"));
  CHECK(outcome("write uart.CTRL Parity=4") == Contains("4 does not fit in Parity"));
  CHECK(outcome("write uart.CTRL Trim=-9") == Contains("-9 does not fit"));
  CHECK(outcome("write uart.CTRL 0x1000000f5") == Contains("wider than the 32-bit access"));
}

TEST_CASE("a recorded trace is replayed, with the values that the device gave") {
  mock device = uart();
  device.on_read(0x1004, [looks = 0](std::uint64_t) mutable { return ++looks == 3 ? 1u : 0u; });
  std::ostringstream log;
  std::vector<tilehal::bus_event> events;
  tilehal::trace printed{device, device.map(), log};
  tilehal::trace recorded{printed, [&](const tilehal::bus_event& each) { events.push_back(each); }};
  driver(recorded);

  CHECK(outcome(log.str()) == "");
  CHECK(outcome(log.str(), 0xF4) == Contains("expected: write 0x1000 0x000000f5  uart.CTRL"));
  mock bus = uart();
  expectation expected{bus, events};
  driver(bus);
  expected.verify();
  CHECK(bus.peek(0x1008) == 1);
}

TEST_CASE("a trace from a bus with barriers, masked writes and polls is replayed too") {
  mock bus = uart();
  const expectation expected{bus, "barrier\nwrite 0x1000 0x00000004 mask 0x00000006  uart.CTRL\n"
                                  "poll  0x1004 0x00000001 mask 0x00000001  uart.STATUS\n"};
  bus.write<u32>(0x1000, bus.read<u32>(0x1000) | 0x14);
  CHECK(bus.read<u32>(0x1004) == 3);
}

TEST_CASE("a name that means one value when read and another when written follows the access") {
  mock bus{described("module m at 0\n register R at 0\n  0 Irq rw\n"
                     "   1 On read\n   0 On write as On_write\n")};
  const expectation expected{bus, "write m.R Irq=On\nread m.R Irq=On\n"};
  bus.write<u32>(0, 0);
  CHECK(bus.read<u32>(0) == 1);
}

TEST_CASE("an msb0 field has its value reversed, in an expectation and in a trace") {
  tilehal::mock bus{described("module m at 0\n register R at 0\n  7:4 Level msb0\n   1 LOW")};
  std::ostringstream log;
  tilehal::trace traced{bus, bus.map(), log};
  const tilehal::expectation expected{bus, "write m.R Level=LOW\nread m.R Level=3"};
  traced.write<std::uint32_t>(0, 0x80);
  traced.read<std::uint32_t>(0);
  CHECK(log.str() == "write 0x0 0x00000080  m.R Level=1 (LOW)\n"
                     "read  0x0 0x000000c0  m.R Level=3\n");
}
