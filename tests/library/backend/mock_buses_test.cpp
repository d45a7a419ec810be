// The mock and the trace, on chips with aliases, other byte orders, DMA and bus errors.
#include "described.hpp"

#include <tilehal/backend/lookup/address_range.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/trace.hpp>

#include <doctest/doctest.h>

#include <array>
#include <sstream>

using doctest::Contains;
using tilehal::mock;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

namespace {

const auto& aliased() {
  return described("module m at 0x4000 aliases set 0x2000 clear 0x3000 toggle 0x1000\n"
                   " register OTHER at 0 reset 7\n"
                   " register R at 4 reset 0x305\n"
                   "  3:0 Plain rw\n  8 Flag w1c\n  9 Busy ro\n");
}

}

TEST_CASE("a store to an alias changes only the bits that it writes as 1") {
  mock bus{aliased()};
  bus.write<u32>(0x6004, 0x002);
  CHECK(bus.peek(0x4004) == 0x307);
  bus.write<u32>(0x7004, 0x201);
  CHECK(bus.peek(0x4004) == 0x306);
  bus.write<u32>(0x5004, 0x00C);
  CHECK(bus.peek(0x4004) == 0x30A);
  bus.write<u32>(0x7004, 0x100);
  CHECK(bus.peek(0x4004) == 0x20A);
  CHECK(bus.peek(0x4000) == 7);
  CHECK(MESSAGE_OF(bus.read<u32>(0x7004)) == Contains("(m.R): this is an alias"));
  CHECK(MESSAGE_OF(bus.write<u32>(0x7008, 1)) == Contains("no register is there"));
  CHECK(tilehal::range_of(aliased()) == tilehal::address_range{0x4000, 0x7007});
}

TEST_CASE("a register's hook sees stores to its aliases, and a trace names them") {
  mock bus{aliased()};
  u64 seen = 0;
  bus.on_write(0x4004, [&](u64 word) { seen = word; });
  std::ostringstream log;
  tilehal::trace traced{bus, bus.map(), log};
  traced.write<u32>(0x7004, 4);
  CHECK(seen == 0x301);
  CHECK(log.str() == "write 0x7004 0x00000004  m.R (clear alias) Plain=4\n");
}

TEST_CASE("where addresses count words, neighbours do not overlap") {
  mock bus{described("module m at 0 width 16 word-addressed\n register A at 0 reset 0x1234\n"
                     " register B at 1 reset 0x5678\n register C at 2 width 8 reset 9\n"
                     " register WIDE at 3 width 32 access-width 16 reset 0xAAAABBBB\n")};
  bus.write<u16>(1, 0xFFFF);
  CHECK(bus.read<u16>(0) == 0x1234);
  CHECK(bus.peek(1) == 0xFFFF);
  CHECK(bus.read<u8>(2) == 9);
  CHECK(bus.read<u16>(3) == 0xBBBB);
  CHECK(bus.read<u16>(4) == 0xAAAA);
  bus.reset();
  CHECK(bus.read<u16>(1) == 0x5678);
}

TEST_CASE("a big-endian register has its highest byte first on the bus") {
  mock bus{described("module m at 0 big-endian\n register R at 0 width 16 reset 0x8102\n"
                     "  7:0 Low rw\n  15 Flag w1c\n"
                     " register WIDE at 4 access-width 16 reset 0x11223344\n")};
  CHECK(bus.read<u16>(0) == 0x0281);
  CHECK(bus.read<u16>(4) == 0x2211);
  CHECK(bus.read<u16>(6) == 0x4433);
  std::ostringstream log;
  tilehal::trace{bus, bus.map(), log}.write<u16>(0, 0x0580);
  CHECK(bus.peek(0) == 0x0105);
  CHECK(log.str() == "write 0x0 0x0580  m.R Low=5 Flag=1\n");
  bus.poke(0, 0x1234);
  CHECK(bus.read<u16>(0) == 0x3412);
}

TEST_CASE("a pulse reads back as 0") {
  mock bus{described("module m at 0\n register R at 0\n  0 Go rw singlepulse\n  1 Mode rw\n")};
  bus.write<u32>(0, 3);
  CHECK(bus.read<u32>(0) == 2);
}

TEST_CASE("the chosen access fails, with no effect") {
  mock bus{described("module m at 0\n register R at 0")};
  bus.fail_access(3);
  bus.write<u32>(0, 1);
  CHECK(bus.read<u32>(0) == 1);
  CHECK(FAILURE(bus.write<u32>(0, 2)) ==
        "mock: write at 0x0 (m.R): the bus error that fail_access asked for");
  CHECK(bus.read<u32>(0) == 1);
  CHECK(bus.writes() == 1);
  bus.fail_access(1);
  bus.fail_access(0);
  CHECK(bus.read<u32>(0) == 1);
}

TEST_CASE("a host's buffer gets a 32-bit address, through which a model reaches it") {
  mock bus{described("module m at 0\n register R at 0")};
  alignas(64) std::array<u8, 100> first{};
  std::array<u8, 8> second{};
  const u64 address = bus.bus_address(first.data(), first.size());
  CHECK((address >> 28) == 2);
  CHECK(address % 64 == 0);
  CHECK(bus.bus_address(first.data(), first.size()) == address);
  CHECK(bus.bus_address(&first[40], 0) == address + 40);
  CHECK(bus.bus_address(nullptr, 0) == 0);
  bus.buffer_at(address + 99, 1)[0] = std::byte{7};
  CHECK(first[99] == 7);
  CHECK(MESSAGE_OF(bus.buffer_at(address + 99, 2)) == Contains("has only 100 bytes"));
  CHECK(MESSAGE_OF(bus.buffer_at(0x100, 1)) == Contains("no address_of has given"));

  bus.place_buffers_at(0x8000);
  const u64 low = bus.bus_address(second.data(), 0);
  CHECK((low >> 12) == 8);
  CHECK(static_cast<void*>(bus.buffer_at(low, 8).data()) == second.data());
}

TEST_CASE("set, clear and toggle registers change the register that they serve") {
  mock bus{described(R"(
module port at 0x100
  cluster GROUP{0..1} at 0 stride 0x80
    register OUT at 0 reset 0x10
      7:0 Pins
    register OUTSET at 4 sets OUT
    register OUTCLR at 8 clears OUT
    register OUTTGL at 12 wo toggles OUT)")};
  std::vector<u64> seen;
  bus.on_write(0x180, [&](u64 word) { seen.push_back(word); });
  bus.write<u32>(0x184, 0xF03);
  bus.write<u32>(0x188, 0x011);
  bus.write<u32>(0x18C, 0x006);
  CHECK(seen == std::vector<u64>{0x13, 0x02, 0x04});
  CHECK(bus.read<u32>(0x180) == 4);
  CHECK(bus.read<u32>(0x184) == 4);
  CHECK(bus.read<u32>(0x188) == 4);
  CHECK(bus.read<u32>(0x18C) == 0);
  CHECK(bus.peek(0x18C) == 4);
  CHECK(bus.read<u32>(0x108) == 0x10);
}

TEST_CASE("a twin changes a flag or a read-only register, element by element") {
  mock bus{described(R"(
module m at 0 width 8
  register INTENCLR at 0 clears INTENSET
    0 Rx w1c
    1 Tx w1c
  register INTENSET at 2
    0 Rx w1s
    1 Tx w1s
  register MASK{0..1} at 0x10 stride 1 ro
  register ENABLE{0..1} at 0x20 stride 1 wo sets MASK{}
  register STATUS at 0x40 ro reset 0x55
  register DISABLE at 0x40 wo alternate clears INTENSET)")};
  std::ostringstream log;
  bus.write<u8>(2, 1);
  bus.write<u8>(2, 2);
  CHECK(bus.read<u8>(0) == 3);
  tilehal::trace{bus, bus.map(), log}.write<u8>(0, 2);
  CHECK(log.str() == "write 0x0 0x02  m.INTENCLR Tx=1\n");
  CHECK(bus.read<u8>(2) == 1);
  bus.write<u8>(0x21, 0x80);
  CHECK(bus.read<u8>(0x10) == 0);
  CHECK(bus.read<u8>(0x11) == 0x80);
  bus.write<u8>(0x40, 1);
  CHECK(bus.read<u8>(2) == 0);
  CHECK(bus.read<u8>(0x40) == 0x55);
}

TEST_CASE("a shadowed register takes the second of two equal stores") {
  mock bus{described("module m at 0\n register R at 0 reset 1 shadowed")};
  const auto after = [&](std::initializer_list<u32> stores) {
    for (const u32 value : stores)
      bus.write(0, value);
    return bus.read<u32>(0);
  };
  CHECK(after({2}) == 1);
  CHECK(after({2}) == 1); // the read in between dropped the first store
  CHECK(after({2, 2}) == 2);
  CHECK(after({3, 4, 4}) == 2);
  CHECK(after({3, 4, 5, 5}) == 5);
  bus.write<u32>(0, 6);
  bus.reset();
  CHECK(after({6}) == 1);
}

TEST_CASE("a suspect is an ordinary field") {
  mock bus{described("module m at 0\n register R at 0\n  0 Done suspect\n  15:8 Data rsuspect")};
  bus.write<u32>(0, 0x4101);
  CHECK(bus.read<u32>(0) == 0x4101);
  CHECK(bus.read<u32>(0) == 0x4101);
  bus.write<u32>(0, 0);
  CHECK(bus.read<u32>(0) == 0);
}
