#include "library/access/fixture.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <string>

using tilehal::address;
using tilehal::checked;
using tilehal::coord;

static_assert(address(mem, y, {.column = 49, .row = 8}) == 0x200'18A1'D08C);
static_assert(address(mem, y, coord{.column = 0, .row = 1}) == 0x200'0005'D08C);
static_assert(address(mem, mem.dma_bd_2d_y, 4, {3, 2}) == y_at);
static_assert(address(sample::uart1, u.ctrl) == 0x4000'3004);
static_assert(address(u, u.cc, 1) == address(u, u.cc1), "a numbered array keeps its numbers");
static_assert(address(u, u.chb.step2) == uart_at + 0x158);
static_assert(address(u, u.ch.step2, 1) == uart_at + 0x158);
static_assert(address(u, u.ctrl_bytes) == address(u, u.ctrl));
static_assert(address(tilehal::based(sample::npu, 0x8000), sample::npu.id) == 0x9010);

constexpr auto found = tilehal::name_at(sample::Device, y_at + 3);
static_assert(found.module == "memory" && found.tile == coord{3, 2} &&
              found.name == "DMA_BD4_2D_Y");
static_assert(tilehal::name_at(u, uart_at + 0x154).name == "CHB.STEP1");
static_assert(tilehal::name_at(u, uart_at + 4).name == "CTRL");
static_assert(!tilehal::name_at(u, uart_at + 0x15C) &&
              !tilehal::name_at(sample::noc, 0x200'0201'F000));

static_assert(tilehal::lies_within(u, uart_at, 0x208));
static_assert(!tilehal::lies_within(u, uart_at, 0x207) &&
              !tilehal::lies_within(u, uart_at + 1, 0x1000));
static_assert(tilehal::lies_within(mem, 0x200'0004'0000, 0x189D'F004));
static_assert(!tilehal::lies_within(mem, 0x200'0004'0000, 0x189D'F003));

using direct_uart = tilehal::handle<tilehal::direct, decltype(u)>;
static_assert(
    std::is_same_v<direct_uart, tilehal::handle<tilehal::direct, decltype(sample::uart1)>>);
static_assert(sizeof(direct_uart) == sizeof(void*) && std::is_trivially_copyable_v<direct_uart>);
static_assert(std::ranges::forward_range<decltype(tilehal::tiles(mem))>);

namespace {

tilehal::direct hardware;
[[maybe_unused]] constexpr direct_uart second_uart = tilehal::open(hardware, sample::uart1);
static_assert(std::is_empty_v<decltype(tilehal::open(hardware, u))>);

/// A backend with every optional member.
struct capable : recorder {
  std::string calls;

  void barrier() { calls += "barrier "; }
  template <class T> void write_masked(std::uint64_t address, T mask, T value) {
    log.push_back({'m', address, std::uint64_t{mask} << 32 | value});
  }
  template <class T> void read_block(std::uint64_t, T*, std::size_t) { calls += "read_block "; }
  template <class T> void write_block(std::uint64_t, const T*, std::size_t) {
    calls += "write_block ";
  }
};

void use_optional_members(auto& bus) {
  const auto tile = tilehal::open(bus, mem, {3, 2});
  std::uint32_t word = 0;
  tile.modify(y.y_wrap = 1);
  tilehal::open(bus, u).modify(u.status.arm = 1);
  tile.window(mem.datamemory).read_block(0, &word, 1);
  tile.window(mem.datamemory).write_block(0, &word, 1);
  tile.barrier();
}

std::string spelt(auto range) {
  std::string all;
  for (const coord tile : range)
    all += std::to_string(tile.column) + ',' + std::to_string(tile.row) + ' ';
  return all;
}

}

TEST_CASE_FIXTURE(rig, "a run-time tile is checked, with nothing narrowed first") {
  const auto open = [&](auto column, auto row) {
    return tilehal::open(bus, mem, checked(coord{.column = column, .row = row}));
  };
  open(3u, std::size_t{2}).write(y.y_wrap = 1);
  CHECK(bus.take() == accesses{{'w', y_at, 0x1'0000}});
  CHECK_THROWS_WITH(open(50, 1), "tile: column = 50 is outside 0..49");
  CHECK_THROWS_WITH(open(0, 0), "tile: row = 0 is outside 1..8");
  CHECK_THROWS(open(-1, 1));
  CHECK_THROWS(open((std::uint64_t{1} << 32) + 3, 1));
  CHECK_THROWS(open(3, ~std::uint64_t{0}));
  CHECK_THROWS(static_cast<void>(tilehal::open(bus, sample::noc, checked(coord{4, 0}))));
  CHECK(address(mem, y, {.column = checked(3), .row = 2}) == y_at);
  CHECK(address(mem, y, tilehal::masked(coord{53, 10})) == y_at);
}

TEST_CASE_FIXTURE(rig, "iterating a grid gives tiles that need no check") {
  for (const auto each : tilehal::tiles(mem))
    tilehal::open(bus, mem, each).write(y.y_wrap = 1);
  CHECK(bus.memory.size() == 400);
  CHECK(spelt(tilehal::tiles(mem, {3, 7}, {4, 8})) == "3,7 3,8 4,7 4,8 ");
  CHECK(spelt(tilehal::tiles(sample::noc)) == "2,0 3,0 6,0 7,0 10,0 ");
  CHECK(spelt(tilehal::tiles(sample::noc, {3, 0}, {7, 0})) == "3,0 6,0 7,0 ");
  CHECK(spelt(tilehal::tiles(mem, {4, 1}, {2, 8})).empty());
  CHECK(spelt(tilehal::tiles(mem, {1, 5}, {2, 4})).empty());
}

TEST_CASE_FIXTURE(rig, "an index selects a handle") {
  constexpr auto any_y = mem.dma_bd_2d_y;
  const tilehal::handle<recorder, decltype(any_y)> fourth = tile.at(any_y, 4);
  fourth.write(any_y.y_wrap = 1, any_y.y_offset = 2);
  uart.at(u.cc, checked(4)).write(u.cc = 9);
  uart.at(u.ch, checked(1)).at(u.ch.step, tilehal::masked(5)).write(u.ch.step.size = 3);
  uart.at(u.ch, 0).write(u.ch.source = 1, u.ch.step1.size = 2);
  CHECK(bus.take() == accesses{{'w', y_at, 0x1'0002},
                               {'w', uart_at + 0x5C, 9},
                               {'w', uart_at + 0x158, 3},
                               {'w', uart_at + 0x100, 1},
                               {'w', uart_at + 0x114, 2}});
  CHECK_THROWS_WITH(static_cast<void>(tile.at(any_y, checked(16))),
                    "DMA_BD{n}_2D_Y: index = 16 is outside 0..15");
  CHECK_THROWS(static_cast<void>(uart.at(u.cc, checked(0))));
}

TEST_CASE_FIXTURE(rig, "one handle type serves every instance, and a run-time base") {
  uart = tilehal::open(bus, sample::uart1);
  uart.write(u.cc1 = 1);
  uart = tilehal::open(bus, tilehal::based(u, 0x7000u));
  uart.write(sample::uart1.cc1 = 2);
  CHECK(bus.take() == accesses{{'w', 0x4000'3050, 1}, {'w', 0x7050, 2}});
  CHECK_THROWS(static_cast<void>(tilehal::based(u, 0x7004)));
  CHECK_THROWS(static_cast<void>(tilehal::based(u, -8)));
  CHECK_THROWS(static_cast<void>(tilehal::based(u, ~std::uint64_t{0xFF})));
}

TEST_CASE("direct reaches memory") {
  alignas(8) std::array<std::uint32_t, 0x90> memory{};
  const direct_uart uart =
      tilehal::open(hardware, tilehal::based(u, reinterpret_cast<std::uintptr_t>(memory.data())));
  uart.write(u.ctrl.byte = 0x12);
  uart.modify(u.ctrl.enable = true);
  uart.barrier();
  CHECK(memory[1] == 0x8000'1231);
  CHECK(uart.read(u.ctrl.byte) == 0x12);
  CHECK(std::ranges::count(memory, 0u) == 0x8F);
}

TEST_CASE("optional members are used where present, through any_bus too") {
  capable bus;
  tilehal::any_bus erased{bus};
  SUBCASE("as it is") { use_optional_members(bus); }
  SUBCASE("erased") { use_optional_members(erased); }
  CHECK(bus.calls == "read_block write_block barrier ");
  CHECK(bus.take() ==
        accesses{{'m', y_at, 0x00FF'0000'0001'0000}, {'m', uart_at + 8, 0xF01'0000'0A01}});
}

TEST_CASE_FIXTURE(rig, "any_bus makes the accesses that its bus would get") {
  const auto exercise = [](auto& through) {
    use_optional_members(through);
    tilehal::open(through, u).write(u.flags.mode = 1, u.count.hits = 2, u.long_.value = 3);
  };
  exercise(bus);
  recorder behind;
  tilehal::any_bus erased{behind};
  exercise(erased);
  CHECK(behind.log.size() == 9);
  CHECK(behind.log == bus.log);
}

namespace {

struct watching : tilehal::direct {
  std::uint64_t last_address = 0;
  template <class T> void write(std::uint64_t address, T /*value*/) { last_address = address; }
};

constexpr tilehal::direct constant_bus;
[[maybe_unused]] constexpr direct_uart on_constant_bus = tilehal::open(constant_bus, u);

}

TEST_CASE("a backend that derives from direct is still called") {
  watching bus;
  tilehal::open(bus, u).write(u.cc1 = 1);
  CHECK(bus.last_address == uart_at + 0x50);
}
