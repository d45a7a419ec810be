#include "described.hpp"

#include <tilehal/backend/direct.hpp>
#include <tilehal/backend/trace.hpp>

#include <doctest/doctest.h>

#include <sstream>

namespace {

using tilehal::trace;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

struct bare_bus {
  u64 held = 0;
  template <class T> T read(u64) { return static_cast<T>(held); }
  template <class T> void write(u64 address, T value) {
    tilehal::require(address != 0xBAD, "bus", "fault");
    held = value;
  }
};

struct full_bus : bare_bus {
  std::string calls;
  void barrier() { calls += "barrier "; }
  template <class T> void read_block(u64, T* words, std::size_t count) {
    calls += "read_block ";
    for (std::size_t i = 0; i < count; ++i)
      words[i] = static_cast<T>(i + 1);
  }
  template <class T> void write_block(u64, const T*, std::size_t) { calls += "write_block "; }
  template <class T> void write_masked(u64, T, T) { calls += "write_masked "; }
  template <class T> bool poll_masked(u64, T, T, u64 attempts) { return attempts == 9; }
};

struct read_only_bus {
  template <class T> T read(u64) { return 0; }
};

/// A bit for each member that `Bus` has.
template <class Bus>
constexpr unsigned members =
                       [] {
                         const bool has[] = {requires(Bus & bus){bus.template write<u32>(0, 0);
                       },
                   requires(Bus& bus) { bus.barrier(); },
                   requires(Bus& bus, u32* words) { bus.template read_block<u32>(0, words, 1); },
                   requires(Bus& bus, u32* words) { bus.template write_block<u32>(0, words, 1); },
                   requires(Bus& bus) { bus.template write_masked<u32>(0, 0, 0); },
                   requires(Bus& bus) { bus.template poll_masked<u32>(0, 0, 0, 1); },
                   requires { typename Bus::memory; }
};
unsigned bits = 0;
for (const bool each : has)
  bits = bits << 1 | (each ? 1 : 0);
return bits;
}
();

struct plain_block_bus : bare_bus {
  void read_block(u64, u32*, std::size_t) {}
};

static_assert(members<trace<plain_block_bus>> == 0b1010000);
static_assert(members<trace<read_only_bus>> == 0b0000000);
static_assert(members<trace<bare_bus>> == 0b1000000);
static_assert(members<trace<full_bus>> == 0b1111110);
static_assert(members<tilehal::direct> == 0b1111001);
static_assert(members<trace<tilehal::direct>> == 0b1111000);

const auto& chip() {
  static const auto& modules = described(R"(
module dma at 0x1000
  columns 0..3 stride 0x1000
  rows 0..3 stride 0x400
  register BD{0..1} at 0 stride 4
    7:0 Wrap minus-one
    11:8 Step signed
    13:12 Mode
      0 OFF
      1 BUSY read
      1 START write
      0b1x REPEAT
    16 Seen{A,B} ro stride 1
    31:24 Reserved
  register RX at 8 ro
  register TX at 8 wo alternate
  register KEY at 0x10 width 64 access-width 32
    15:0 Low
    63:40 High
  register RAM at 0x100 window 0x100)");
  return modules;
}
}

TEST_CASE("a trace prints each access by tile, register and field") {
  bare_bus bus;
  std::ostringstream out;
  trace traced{bus, chip(), out};
  traced.write<u32>(0x4804, 0x0002'1E0F);
  CHECK(traced.read<u32>(0x4804) == 0x0002'1E0F);
  traced.write<u32>(0x1000, 0x0100'3000);
  traced.write<u32>(0x1008, 65);
  traced.read<u32>(0x1008);
  traced.write<u32>(0x1014, 0xABCD'EF00);
  traced.write<u32>(0x1110, 1);
  traced.write<std::uint8_t>(0x20, 1);
  CHECK(out.str() ==
        "write 0x4804 0x00021e0f  dma[3,2].BD1 Wrap=15 (actual 16) Step=-2 Mode=1 (START)\n"
        "read  0x4804 0x00021e0f  dma[3,2].BD1 Wrap=15 (actual 16) Step=-2 Mode=1 (BUSY) SeenA=0 "
        "SeenB=1\n"
        "write 0x1000 0x01003000  dma[0,0].BD0 Wrap=0 (actual 1) Step=0 Mode=3 (REPEAT) "
        "Reserved=1\n"
        "write 0x1008 0x00000041  dma[0,0].TX\n"
        "read  0x1008 0x00000041  dma[0,0].RX\n"
        "write 0x1014 0xabcdef00  dma[0,0].KEY+0x4 High=0xabcdef\n"
        "write 0x1110 0x00000001  dma[0,0].RAM+0x10\n"
        "write 0x20 0x01  (no register)\n");
}

TEST_CASE("a trace forwards each optional member as itself") {
  full_bus bus;
  std::ostringstream out;
  trace traced{bus, {chip(), tilehal::base_address{0}}, out};
  u32 words[2];
  traced.read_block<u32>(0x1100, words, 2);
  traced.write_block<u32>(0x1108, words + 1, 1);
  traced.barrier();
  traced.write_masked<u32>(0x1000, 0x3000, 0x1000);
  CHECK(traced.poll_masked<u32>(0x1000, 0x3000, 0, 9));
  CHECK(bus.calls == "read_block write_block barrier write_masked ");
  CHECK(out.str() == "read  0x1100 0x00000001  dma[0,0].RAM+0x0\n"
                     "read  0x1104 0x00000002  dma[0,0].RAM+0x4\n"
                     "write 0x1108 0x00000002  dma[0,0].RAM+0x8\n"
                     "barrier\n"
                     "write 0x1000 0x00001000 mask 0x00003000  dma[0,0].BD0 Mode=1 (START)\n"
                     "poll  0x1000 0x00000000 mask 0x00003000  dma[0,0].BD0 Mode=0 (OFF)\n");
}

TEST_CASE("a callback hears of a write even if the bus then fails") {
  bare_bus bus;
  std::vector<tilehal::bus_event> events;
  trace traced{bus, [&](const tilehal::bus_event& event) { events.push_back(event); }};
  CHECK(FAILURE(traced.write<std::uint16_t>(0xBAD, 7)) == "bus: fault");
  REQUIRE(events.size() == 1);
  CHECK(events[0].action == tilehal::bus_action::write);
  CHECK(events[0].bits == 16);
  CHECK(events[0].value == 7);
}

TEST_CASE("hexadecimal text keeps the zeros within a wide value") {
  CHECK(tilehal::to_hex(0) == "0x0");
  CHECK(tilehal::to_hex(5, 9) == "0x005");
  CHECK(tilehal::to_hex({1, 2}) == "0x20000000000000001");
  CHECK(tilehal::to_hex(1, 72) == "0x000000000000000001");
}

TEST_CASE("among registers at one address, the bits in no field choose, as an opcode does") {
  const tilehal::address_map map{described(R"(
module queue at 0
  register WORD at 0 wo
  register MOVE at 0 wo alternate reset 0x1000_0000
    7:0 To
  register WAIT at 0 wo alternate reset 0x2000_0000
    7:0 Cycles)")};
  CHECK(decode_word(map, {0, 32, true, 0x2000'0005})->text() == "queue.WAIT Cycles=5");
  CHECK(decode_word(map, {0, 32, true, 0x3000'0005})->text() == "queue.WORD");
}

TEST_CASE("a trace's line is read back as it was printed") {
  using tilehal::bus_action;
  const tilehal::address_map map{chip()};
  for (const tilehal::bus_event& event :
       {tilehal::bus_event{{0x4804, 32, true, 0x1E0F}, bus_action::write},
        {{0x20, 8, false, 1}, bus_action::read},
        {{0x1000, 16, true, 0x1000, 0x3000}, bus_action::write_masked},
        {{0x1010, 64, false, 0, 0x3000}, bus_action::poll},
        {}}) {
    const std::string line = describe(map, event);
    const tilehal::trace_line read =
        tilehal::parse_trace_line(line).value_or(tilehal::trace_line{{{1}}, ""});
    CHECK(describe(map, read) == line);
    CHECK(line.find(read.name) != line.npos);
  }
  for (const char* other : {"", "write 0x10", "write 0x10 12", "wrote 0x10 0x01", "barrier up",
                            "read 0x10 0x01 mask", "read 0x10 0x01 0x02", "# failed: read 0x1"})
    CHECK_FALSE(tilehal::parse_trace_line(other));
}
