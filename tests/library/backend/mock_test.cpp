#include "described.hpp"

#include <tilehal/backend/mock.hpp>

#include <doctest/doctest.h>

#include <map>
#include <random>
#include <span>

namespace {

using tilehal::mock;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

const auto& array() {
  static const auto& modules = described(R"(
module memory at 0x200_0000_0000
  columns 0..1,4..49 stride 0x80_0000
  rows 1..8 stride 0x4_0000
  register Data at 0 window 0x8000
  register BD{0..15} at 0x1D00C stride 0x20 reset 0xFF00
  cluster CH{A,B} at 0x1E000 stride 0x10
    register CTRL at 4 reset 7
)");
  return modules;
}

constexpr u64 tile(u64 column, u64 row) { return 0x200'0000'0000 + (column << 23) + (row << 18); }

}

TEST_CASE("each tile starts at its reset values and keeps its own state") {
  mock bus{array()};
  bus.write<u32>(tile(49, 8) + 0x1D08C, 5);
  CHECK(bus.read<u32>(tile(49, 8) + 0x1D08C) == 5);
  CHECK(bus.read<u32>(tile(49, 7) + 0x1D08C) == 0xFF00);
  CHECK(bus.read<u32>(tile(0, 1) + 0x1E014) == 7);
  CHECK(bus.reads() == 3);
  CHECK(bus.writes() == 1);
  bus.reset();
  CHECK(bus.peek(tile(49, 8) + 0x1D08C) == 0xFF00);
}

TEST_CASE("a window is memory, to its last word and no further") {
  mock bus{std::span{array()}};
  for (u32 offset = 0x7F00; offset < 0x8000; offset += 4)
    bus.write<u32>(tile(4, 2) + offset, offset);
  CHECK(bus.read<u32>(tile(4, 2) + 0x7FFC) == 0x7FFC);
  CHECK(bus.read<u32>(tile(4, 2) + 0x7EFC) == 0);
  CHECK(bus.read<u32>(tile(4, 3) + 0x7FFC) == 0);
  CHECK(FAILURE(bus.read<u32>(tile(4, 2) + 0x8000)) ==
        "mock: read at 0x20002088000: no register is there (offset 0x8000 of memory[4,2])");
}

TEST_CASE("an access that the description does not allow is refused by name") {
  mock bus{array()};
  CHECK(FAILURE(bus.read<u64>(tile(4, 2) + 0x1D08C)) ==
        "mock: 64-bit read at 0x2000209d08c has the wrong width: memory[4,2].BD4 takes 32-bit "
        "accesses");
  CHECK(FAILURE(bus.write<u8>(tile(1, 1) + 0x1E015, 0))
            .ends_with("memory[1,1].CHB.CTRL takes 32-bit accesses"));
  CHECK(FAILURE(bus.read<u32>(tile(1, 1) + 0x1D00E))
            .ends_with("is misaligned: it lies 2 bytes into a word of memory[1,1].BD0"));
  for (const u64 address :
       {tile(0, 0), tile(2, 1), tile(50, 1), tile(0, 9), u64{0}, UINT64_MAX - 3})
    CHECK(FAILURE(bus.read<u32>(address)).ends_with("no register is there"));
  CHECK(FAILURE(bus.poke(tile(0, 1), 0x1'0000'0000))
            .ends_with("wider than the word at that address"));
  CHECK(FAILURE(bus.on_write(4, {})) == "mock: hook at 0x4: no register is there");
  CHECK(bus.reads() + bus.writes() == 0);
}

TEST_CASE("each write effect follows its truth table") {
  // Old bits 0011 meet written bits 0101.
  const std::map<std::string, u32> after = {
      {"rw", 0b0101},  {"ro", 0b0011},     {"w1c", 0b0010},  {"w1s", 0b0111},
      {"w1t", 0b0110}, {"w0c", 0b0001},    {"w0s", 0b1011},  {"w0t", 0b1001},
      {"wo", 0b0101},  {"wclear", 0b0000}, {"wset", 0b1111}, {"wacts", 0b0101}};
  for (const auto& each : after) {
    INFO(each.first);
    mock bus{described("module m at 0\n register R at 4 reset 0x8030\n  7:4 F " + each.first)};
    bus.write<u32>(4, 0x0F5F);
    CHECK(bus.peek(4) == (0x8000 | each.second << 4)); // bits in no field stay as they were
    CHECK(bus.read<u32>(4) == (each.first == "wo" ? 0x8000 : bus.peek(4)));
  }
}

TEST_CASE("a read has its effect after giving the value, and a peek has none") {
  mock bus{described(R"(
module m at 0
  register R at 0 reset 0x555
    3:0 A ro rclear
    7:4 B rw rset
    11:8 C ro rexternal)")};
  CHECK(bus.peek(0) == 0x555);
  CHECK(bus.read<u32>(0) == 0x555);
  CHECK(bus.read<u32>(0) == 0x5F0);
}

TEST_CASE("a write-once field takes one write after each reset") {
  mock bus{described("module m at 0\n register R at 4\n  3:0 A rw once\n  4 B{0..3} stride 1")};
  bus.write<u32>(4, 0x11);
  bus.write<u32>(4, 0xA2);
  CHECK(bus.read<u32>(4) == 0xA1);
  bus.reset();
  bus.write<u32>(4, 3);
  CHECK(bus.read<u32>(4) == 3);
}

TEST_CASE("a wide register goes in words, each with its own fields and reset") {
  mock bus{described(R"(
module m at 0x100
  register W at 0 width 96 access-width 32 reset 0x3_00000002_00000001
    39:0 A rw
    71:64 B w1c
  register Q at 0x10 width 64)")};
  CHECK(bus.read<u32>(0x104) == 2);
  bus.write<u32>(0x104, 0xFFFF);
  bus.write<u32>(0x108, 1);
  CHECK(bus.read<u32>(0x100) == 1);
  CHECK(bus.read<u32>(0x104) == 0xFF);
  CHECK(bus.read<u32>(0x108) == 2);
  CHECK(FAILURE(bus.read<u64>(0x100)).ends_with("m.W takes 32-bit accesses"));
  bus.write<u64>(0x110, UINT64_MAX);
  CHECK(bus.read<u64>(0x110) == UINT64_MAX);
  CHECK(FAILURE(bus.peek<u32>(0x110)).ends_with("does not fit the type asked for"));
}

TEST_CASE("alternates share their bits, unless one only reads and the other only writes") {
  mock bus{described(R"(
module m at 0
  register CRC at 0 reset 0xAABBCCDD
  register CRC_HIGH at 2 width 16 alternate
  register RX at 4 ro reset 9
  register TX at 4 wo alternate
  register MODE_A at 8
    3:0 A
  register MODE_B at 8 alternate
    7:4 B
  register RAM at 0x100 window 0x100
  register MAILBOX at 0x180 width 8 alternate)")};
  CHECK(bus.read<u16>(2) == 0xAABB);
  bus.write<u16>(2, 0x1234);
  CHECK(bus.read<u32>(0) == 0x1234CCDD);
  bus.write<u32>(4, 1);
  CHECK(bus.read<u32>(4) == 9);
  bus.write<u32>(8, 0xFFF);
  CHECK(bus.read<u32>(8) == 0xFF);
  bus.write<u32>(0x100, 1);
  bus.write<u8>(0x180, 7);
  CHECK(bus.read<u32>(0x180) == 7);
}

TEST_CASE("a module placed at run time needs its base") {
  const auto& relative = described("module m at base+0x100\n register R at 4 reset 1");
  CHECK(FAILURE(mock{relative}).starts_with("m: its base is given at run time"));
  CHECK(FAILURE(mock{relative, tilehal::base_address{UINT64_MAX - 0x104}}).ends_with("64 bits"));
  mock bus{tilehal::base_address{0x4000}, relative[0], array()};
  CHECK(bus.read<u32>(0x4104) == 1);
  CHECK(bus.read<u32>(tile(0, 1)) == 0);
}

TEST_CASE("the look-up finds exactly what listing every tile and element finds") {
  std::mt19937 random{7};
  for (int round = 0; round < 6; ++round) {
    const auto stride = [&] { return std::to_string(4 * (1 + random() % 24)); };
    const tilehal::address_map map{
        described("module m at 64\n columns 1..2,4 stride " + stride() + "\n rows 0..2 stride " +
                  stride() + "\n register A{0..2} at 8 stride " + stride() +
                  "\n cluster C{0..1} at 20 stride " + stride() + "\n  register B at 4 width 16")};
    const tilehal::module_spec& module = map.modules()[0];
    std::map<u64, std::size_t> expected;
    module.where.for_each_tile([&](tilehal::coord at) {
      tilehal::for_each_register(module.layout, [&](const tilehal::node_path& path) {
        for (u64 byte = 0; byte < path.node->bytes(); ++byte)
          ++expected[module.where.address_of(at) + path.offset + byte];
      });
    });
    for (u64 address = 0; address < 900; ++address)
      REQUIRE(map.views_at(address).size() == expected[address]);
  }
}

TEST_CASE("hooks see accesses to their address alone, and may replace themselves") {
  mock bus{described("module m at 0\n register GO at 0 wo\n register COUNT at 4 ro")};
  bus.on_write(0, [&](u64 value) { bus.poke(4, bus.peek(4) + value); });
  bus.on_read(4, [&, bonus = std::vector<u64>{100}](u64 held) {
    bus.on_read(4, {});
    return held + bonus[0];
  });
  bus.write<u32>(0, 5);
  bus.write<u32>(4, 9);
  CHECK(bus.read<u32>(4) == 105);
  CHECK(bus.read<u32>(4) == 5);
}

TEST_CASE("a model sees accepted traffic, and may answer a read") {
  struct echo : tilehal::device_model {
    std::vector<u64> seen;
    void on_write(u64 address, u64 value, unsigned bits) override {
      seen.insert(seen.end(), {address, value, bits});
    }
    std::optional<u64> on_read(u64 address, unsigned) override {
      return address == 2 ? std::optional<u64>{42} : std::nullopt;
    }
  } model;
  mock bus{described("module m at 0 width 16\n register A at 0 w1c reset 3\n register B at 2")};
  bus.attach(model);
  bus.write<u16>(0, 1);
  bus.poke(2, 8);
  CHECK(!FAILURE(bus.write<u32>(0, 1)).empty());
  CHECK(model.seen == std::vector<u64>{0, 1, 16});
  CHECK(bus.read<u16>(0) == 2);
  CHECK(bus.read<u16>(2) == 42);
  bus.detach(model);
  CHECK(bus.read<u16>(2) == 8);
}

TEST_CASE("a model may detach itself during an access, and later models still see it") {
  mock bus{described("module m at 0\n register R at 0")};
  struct once : tilehal::device_model {
    mock& watched;
    int writes = 0;
    explicit once(mock& given) : watched{given} { given.attach(*this); }
    void on_write(u64, u64, unsigned) override {
      ++writes;
      watched.detach(*this);
    }
  } first{bus}, second{bus};
  bus.write<u32>(0, 1);
  bus.write<u32>(0, 2);
  CHECK(first.writes == 1);
  CHECK(second.writes == 1);
}
