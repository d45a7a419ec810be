// What the recordings cannot show: refusals, values that are read, devices and transactions.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/print.hpp>
#include <tilehal/backend/mock.hpp>

#include <doctest/doctest.h>

#include <array>
#include <sstream>
#include <vector>

namespace {

using namespace tilehal;
using namespace aie::ports;
using doctest::Contains;

constexpr aie::vc1902 versal;
constexpr aie::ve2802 edge;
constexpr std::uint64_t origin = 0x200'0000'0000;
constexpr std::uint64_t tile_7_3 = origin + (7 << 23) + (3 << 18);
constexpr std::uint64_t ml_tile_7_3 = origin + (7 << 25) + (3 << 20);

std::vector<std::int64_t> numbers_on(axis along) {
  std::vector<std::int64_t> numbers;
  for (std::int64_t number = 0; number < 64; ++number)
    if (along.contains(number))
      numbers.push_back(number);
  return numbers;
}

/// How many routes a tile's switch allows, and a hash of which they are.
template <class Tile> std::array<unsigned, 2> legal_routes() {
  unsigned count = 0, hash = 0;
  const auto port_at = [](unsigned n) {
    return aie::port{static_cast<aie::port_kind>(n / 8), n % 8};
  };
  for (unsigned route = 0; route < 72 * 72; ++route)
    if (Tile::can_connect(port_at(route / 72), port_at(route % 72))) {
      ++count;
      hash = hash * 31 + route;
    }
  return {count, hash};
}

constexpr auto recorded = [] {
  aie::transaction<16> list;
  const aie::compute_tile tile{list, versal, {.column = 7, .row = 3}};
  tile.connect(dma<0>, north<1>);
  tile.write_descriptor(4, {.address = 0x1000, .length = 128});
  tile.mm2s(0).start(4);
  static_cast<void>(tile.mm2s(0).wait_idle(attempts{5}));
  tile.memory().write_word(0, 1);
  return list;
}();

static_assert(recorded.size() == 2 + 7 + 2 + 1 + 1);
static_assert(recorded.moved(versal, {7, 3}, {8, 1}).begin()->address ==
              origin + (8 << 23) + (1 << 18) + 0x3F040);

}

TEST_CASE("what AMD's driver silently wraps is a named error, with nothing written") {
  mock bus{versal};
  const aie::compute_tile tile{bus, versal, {.column = 7, .row = 3}};
  const auto write = [&](const aie::vc1902::descriptor& value) { tile.write_descriptor(0, value); };
  CHECK_THROWS_WITH(tile.write_descriptor(checked(16), {.length = 4}),
                    "descriptor = 16 is outside 0..15");
  CHECK_THROWS_WITH(tile.mm2s(0).start(checked(16)), "descriptor = 16 is outside 0..15");
  CHECK_THROWS_WITH(static_cast<void>(tile.lock(checked(16))), "lock = 16 is outside 0..15");
  CHECK_THROWS_WITH(static_cast<void>(tile.s2mm(checked(2))), "channel = 2 is outside 0..1");
  CHECK_THROWS_WITH(write({.address = checked(0x8000), .length = 4}),
                    "address = 32768 is outside 0..32764");
  CHECK_THROWS_WITH(write({.length = checked(0)}), "length = 0 is outside 4..32768");
  CHECK_THROWS_WITH(write({.length = checked(6)}), "length: it is not a multiple of 4 bytes");
  CHECK_THROWS_WITH(write({.length = 4, .x = {.wrap = checked(257)}}),
                    "x.wrap = 257 is outside 1..256");
  CHECK_THROWS_WITH(write({.length = 4, .y = {.offset = checked(8192)}}),
                    "y.offset = 8192 is outside 0..8191");
  CHECK_THROWS_WITH(write({.length = 4, .lock = {.id = checked(16)}}),
                    "lock.id = 16 is outside 0..15");
  CHECK_THROWS_WITH(write({.length = 4, .next = checked(-1)}), "next = -1 is outside 0..15");
  CHECK_THROWS_WITH(write({.address = 0x7FFC, .length = 8}), Contains("leave its memory"));
  const std::array<std::byte, 5> five{};
  CHECK_THROWS_WITH(tile.memory().write(0x7FFC, five), Contains("past the memory's end"));
  CHECK(bus.reads() + bus.writes() == 0);

  tile.write_descriptor(0, {.address = 0x7FFC, .length = 8}, aie::may_leave_memory);
  CHECK((tile.read_descriptor(0) == aie::vc1902::descriptor{.address = 0x7FFC, .length = 8}));
}

TEST_CASE("a route chosen at run time is checked before anything is written") {
  using enum aie::port_kind;
  mock bus{edge};
  const aie::mem_tile tile{bus, edge, {.column = 7, .row = 1}};
  const auto connect = [&](aie::port from, aie::port to) {
    tile.connect(checked(from), checked(to));
  };
  CHECK_THROWS_WITH(connect({west, 0}, {north, 0}), "input: the switch has no such port");
  CHECK_THROWS_WITH(connect({dma, -1}, {north, 0}), "input: the switch has no such port");
  CHECK_THROWS_WITH(connect({dma, 0}, {south, 4}), "output: the switch has no such port");
  CHECK_THROWS_WITH(connect({dma, 0}, {dma, 1}), Contains("cannot join"));
  CHECK_THROWS_WITH(connect({south, 0}, {north, 1}), Contains("cannot join"));
  CHECK_THROWS_WITH(tile.s2mm(1).queue(23), Contains("odd channels 24..47"));
  CHECK_THROWS_WITH(tile.s2mm(0).queue(24), Contains("even channels take 0..23"));
  CHECK(bus.writes() == 0);
}

// The figures come from offering every pair of ports to aie-rt 2024.1, less a shim's trace input 1.
TEST_CASE("each switch allows exactly the routes that AMD's driver does") {
  using figures = std::array<unsigned, 2>;
  CHECK(legal_routes<aie::compute_tile<mock, aie::vc1902>>() == figures{675, 433824224});
  CHECK(legal_routes<aie::shim_tile<mock, aie::vc1902>>() == figures{552, 2321747944});
  CHECK(legal_routes<aie::compute_tile<mock, aie::ve2802>>() == figures{471, 2313127844});
  CHECK(legal_routes<aie::shim_tile<mock, aie::ve2802>>() == figures{448, 1049053809});
  CHECK(legal_routes<aie::mem_tile<mock, aie::ve2802>>() == figures{176, 2297728333});
}

TEST_CASE("disconnecting one output leaves its input on") {
  mock bus{versal};
  const aie::compute_tile tile{bus, versal, {.column = 7, .row = 3}};
  tile.connect(dma<0>, north<0>);
  tile.connect(dma<0>, west<3>);
  tile.disconnect(west<3>);
  CHECK(bus.peek(tile_7_3 + 0x3F038) == 0);
  CHECK(bus.peek(tile_7_3 + 0x3F108) == 0x8000'0000);
  tile.close(dma<0>);
  CHECK(bus.peek(tile_7_3 + 0x3F108) == 0);
}

TEST_CASE("channels and locks report their state") {
  mock bus{versal};
  const aie::compute_tile tile{bus, versal, {.column = 7, .row = 3}};
  bus.poke(tile_7_3 + 0x1DF10,
           1u << 29 | 3 << 9 | 2 << 2); // channel 1: overflow, 3 queued, running
  CHECK(tile.mm2s(1).pending() == 4);
  CHECK(tile.mm2s(1).overflowed());
  CHECK(tile.mm2s(0).pending() == 0);
  CHECK(!tile.mm2s(0).overflowed());
  CHECK(tile.mm2s(0).wait_idle(attempts{1}).met);
  const std::uint64_t reads = bus.reads();
  CHECK(tile.mm2s(1).wait_idle(attempts{7}).timed_out());
  CHECK(bus.reads() == reads + 7);
  bus.poke(tile_7_3 + 0x1EF00, 0b01'10'00);
  CHECK((tile.lock(1).value() == 1 && !tile.lock(1).held()));
  CHECK((tile.lock(2).value() == 0 && tile.lock(2).held()));
  CHECK(tile.lock(2).acquire(attempts{2}).timed_out());

  mock ml_bus{edge};
  const aie::compute_tile ml{ml_bus, edge, {.column = 7, .row = 3}};
  ml_bus.poke(ml_tile_7_3 + 0x1DF04, 2 << 20 | 1 << 19 | 1 << 18);
  CHECK(ml.s2mm(1).pending() == 3);
  CHECK(ml.s2mm(1).overflowed());
  ml.lock(5).set(9);
  CHECK(ml.lock(5).value() == 9);
}

TEST_CASE("enabling an AIE1 core clears its done flag, and spares the other flag") {
  mock bus{versal};
  const auto control = aie::compute_tile{bus, versal, {.column = 7, .row = 3}}.core();
  bus.poke(tile_7_3 + 0x32008, 0x8080);
  control.disable_on(aie::vc1902::core_event::instr_event_2);
  CHECK(control.wait_done(attempts{1}).met);
  control.reset();
  control.enable();
  CHECK(bus.peek(tile_7_3 + 0x32008) == (68 << 8 | 0x80));
  CHECK(bus.peek(tile_7_3 + 0x32000) == 1);
  CHECK(control.wait_done(attempts{1}).timed_out());
}

TEST_CASE("data memory takes any alignment, and keeps the bytes around a block") {
  mock bus{versal};
  const auto memory = aie::compute_tile{bus, versal, {.column = 7, .row = 3}}.memory();
  for (unsigned start = 0; start < 5; ++start)
    for (unsigned size = 0; size < 10; ++size) {
      std::vector<std::byte> all(16, std::byte{0xEE}), block(size), seen(size);
      memory.write(0x7FF0, all);
      for (unsigned i = 0; i < size; ++i)
        all[start + i] = block[i] = static_cast<std::byte>(i + 1);
      memory.write(checked(0x7FF0 + start), block);
      memory.read(checked(0x7FF0 + start), seen);
      CHECK((seen == block));
      seen.resize(16);
      memory.read(0x7FF0, seen);
      CHECK((seen == all));
    }
  CHECK(memory.read_word(0x7FF4) == 0x0403'0201);
}

TEST_CASE("a cycle count reads its counter at the end of its scope, and stops it") {
  mock bus{versal};
  const aie::compute_tile tile{bus, versal, {.column = 7, .row = 3}};
  tile.core_counter(2).write(99);
  std::uint32_t cycles = 0;
  {
    const aie::cycle_count timing{tile.core_counter(2), cycles};
    CHECK(bus.peek(tile_7_3 + 0x31028) == 0);
    CHECK(bus.peek(tile_7_3 + 0x31004) == 0x0001);
    bus.poke(tile_7_3 + 0x31028, 1234);
  }
  CHECK(cycles == 1234);
  CHECK(bus.peek(tile_7_3 + 0x31004) == 0x0100);
  tile.raise(aie::vc1902::memory_event::user_event_1);
  CHECK(bus.peek(tile_7_3 + 0x14008) == 125);
}

TEST_CASE("a cycle count on a failing bus reports the first failure") {
  mock bus{versal};
  const aie::compute_tile tile{bus, versal, {.column = 7, .row = 3}};
  bus.on_read(tile_7_3 + 0x31028, [](auto...) -> std::uint64_t { tilehal::fail("bus", "gone"); });
  const auto timed = [&](bool work_fails) {
    std::uint32_t cycles = 0;
    const aie::cycle_count timing{tile.core_counter(2), cycles};
    tilehal::require(!work_fails, "work", "failed");
  };
  CHECK_THROWS_WITH(timed(false), "bus: gone");
  CHECK_THROWS_WITH(timed(true), "work: failed");
}

TEST_CASE("clocks are gated only when asked") {
  mock bus{versal};
  aie::gate_clocks_above(bus, versal, {.column = 7, .row = 3});
  CHECK(bus.peek(tile_7_3 + 0x36040) == 1);
  aie::ungate_clock(bus, versal, {.column = 7, .row = 6});
  aie::ungate_clock(bus, versal, {.column = 7, .row = 2});
  CHECK(bus.peek(tile_7_3 + 0x36040) == 3);
  aie::gate_column(bus, versal, {.column = 7, .row = 0});
  CHECK(bus.peek(origin + (7 << 23) + 0x36040) == 2);
}

TEST_CASE("each device knows its grid") {
  using list = std::vector<std::int64_t>;
  const auto where = [](auto module) { return spec_of(module).where; };
  CHECK(numbers_on(where(versal.noc_module).columns) ==
        list{2, 3, 6, 7, 10, 11, 18, 19, 26, 27, 34, 35, 42, 43, 46, 47});
  CHECK(numbers_on(where(edge.noc_module).columns) ==
        list{2, 3, 6, 7, 14, 15, 22, 23, 30, 31, 34, 35});
  CHECK(numbers_on(where(aie::ve2302::noc_module).columns) == list{2, 3, 6, 7, 10, 11});
  CHECK(numbers_on(where(aie::npu1::noc_module).columns) == list{1, 2, 3, 4});
  CHECK(numbers_on(where(aie::npu2::noc_module).columns).size() == 8);

  const auto check_grid = [&](auto chip, std::size_t columns, const list& mem,
                              const list& compute) {
    CHECK(numbers_on(where(chip.pl_module).columns).size() == columns);
    CHECK(numbers_on(where(chip.mem_tile_module).rows) == mem);
    CHECK(numbers_on(where(chip.core_module).rows) == compute);
    CHECK((where(chip.core_module) == where(chip.memory_module)));
  };
  check_grid(aie::ve2302{}, 17, {1}, {2, 3});
  check_grid(edge, 38, {1, 2}, {3, 4, 5, 6, 7, 8, 9, 10});
  check_grid(aie::npu1{0}, 5, {1}, {2, 3, 4, 5});
  check_grid(aie::npu2{0}, 8, {1}, {2, 3, 4, 5});
  static_assert(address(aie::ve2302::mem_tile_module, aie::ve2302::mem_tile_module.dma_bd0_0,
                        {16, 1}) == origin + (16 << 25) + (1 << 20) + 0xA0000);
}

TEST_CASE("an NPU lies at its base, and its shims reach the DMA through their muxes") {
  const aie::npu1 npu{0x4000'0000};
  mock bus{npu};
  const aie::noc_tile shim{bus, npu, {.column = 4, .row = 0}};
  shim.feed_from_dma(south<7>);
  shim.feed_from_dma(south<3>);
  shim.drain_to_dma(south<3>);
  CHECK(bus.peek(0x4800'0000 + 0x1F000) == (1 << 14 | 1 << 10));
  CHECK(bus.peek(0x4800'0000 + 0x1F004) == 1 << 6);
  CHECK_THROWS_WITH((aie::noc_tile{bus, npu, checked(coord{0, 0})}), Contains("column = 0"));
}

TEST_CASE("a transaction does on another tile what the calls would have done there") {
  mock bus{versal};
  CHECK(recorded.moved(versal, {7, 3}, {9, 8}).replay(bus).met);
  const aie::compute_tile tile{bus, versal, {.column = 9, .row = 8}};
  CHECK((tile.read_descriptor(4) == aie::vc1902::descriptor{.address = 0x1000, .length = 128}));
  CHECK(tile.memory_registers().read(versal.memory_module.dma_mm2s_0_ctrl.enable));
  CHECK(tile.memory().read_word(0) == 1);

  bus.poke(tile_7_3 + 0x1DF10, 2);
  CHECK(recorded.replay(bus).timed_out());
  CHECK(bus.peek(tile_7_3) == 0); // it stopped at the wait
}

TEST_CASE("a transaction refuses what it cannot hold or move") {
  CHECK_THROWS_WITH(static_cast<void>(recorded.moved(versal, {7, 3}, {7, 0})),
                    Contains("lacks it"));
  CHECK_THROWS_WITH(static_cast<void>(recorded.moved(versal, {7, 3}, {50, 3})),
                    Contains("no such tile"));
  CHECK_THROWS_WITH(static_cast<void>(recorded.moved(edge, {7, 3}, {7, 4})),
                    Contains("none of this device's"));
  aie::transaction<16> list = recorded;
  const aie::compute_tile tile{list, versal, {.column = 7, .row = 3}};
  CHECK_THROWS_WITH(static_cast<void>(tile.memory().read_word(0)), Contains("cannot be recorded"));
  CHECK_THROWS_WITH(static_cast<void>(recorded.replay(list)), "transaction: it is full");
}

TEST_CASE("a transaction prints by name") {
  std::ostringstream out;
  aie::print(out, recorded, versal);
  for (const char* part :
       {"Stream_Switch_Master_Config_North1", "DMA_BD4_2D_Y", "(actual 32)", "poll "})
    CHECK(out.str().find(part) != std::string::npos);
}
