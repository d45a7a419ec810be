#include "rig.hpp"

namespace {

constexpr std::uint32_t on = 0x8000'0000;

// A compute tile.
constexpr std::uint32_t tile_valid = 1U << 25, tile_s2mm = 0x1DE04, tile_mm2s = 0x1DE14;

// A mem tile.
constexpr std::uint32_t own = 0x20000, east = 0x40000;
constexpr std::uint32_t s2mm(std::uint32_t n) { return 0xA0604 + 8 * n; }
constexpr std::uint32_t mm2s(std::uint32_t n) { return 0xA0634 + 8 * n; }

void linear(const bare_tile& tile, std::uint32_t bd, std::uint32_t address, std::uint32_t length,
            std::uint32_t locks = 0) {
  tile.write(0xA0000 + 0x20 * bd, {length, address, 0, 0, 0, 0, 0, 1U << 31 | locks});
}

/// Loops a mem tile's channel back, into `length` words at word 0x1F000.
void receive(const bare_tile& tile, std::uint32_t channel, std::uint32_t length) {
  tile.write(0xB0000 + 4 * channel, on | channel);
  tile.write(0xB0100 + 4 * channel, on);
  linear(tile, channel % 2 * 24 + 1, own + 0x1F000, length);
  tile.write(s2mm(channel), channel % 2 * 24 + 1);
}

void loop_back(const bare_tile& tile, std::uint32_t length) {
  tile.number_memory();
  tile.write(0x3F004, on | 1);
  tile.write(0x3F104, on);
  tile.write(0x1D020, {0x2000U << 14 | length, 0, 0, 0, 0, tile_valid});
  tile.write(tile_s2mm, 1);
}

}

TEST_CASE("AIE-ML: the recorded 4D descriptor reads one tile in face order") {
  rig test{model::ve2802};
  const bare_tile tile = test.tile(6, 2);
  tile.number_memory();
  test.replay("m06");
  receive(tile, 0, 512);
  tile.write(mm2s(0), 23);
  CHECK(test.settle().at(1) ==
        "tile (6,2) MM2S 0: BD 23 waits for lock 0 of tile (6,2) to reach 1; it is 0");
  CHECK(tile.read(0xA0680) == (23U << 24 | 1U << 19 | 1U << 2 | 2U));
  CHECK(tile.read(0xA0660) == (1U << 24 | 1U << 19 | 1U << 4 | 2U));

  tile.write(0xC0000, 3);
  CHECK(test.settle().empty());
  const words received = tile.memory(0x1F000, 512);
  for (std::uint32_t n = 0; n < 512; ++n)
    CHECK(received[n] == 0x4000 + (n / 256 * 16 + n / 8 % 16) * 64 + n / 128 % 2 * 8 + n % 8);
  CHECK(tile.read(0xC0000) == 2);
  CHECK(tile.read(0xC0010) == 1);
}

TEST_CASE("AIE-ML: the recorded padding surrounds the data, and counts towards the length") {
  rig test{model::ve2802};
  const bare_tile tile = test.tile(20, 1);
  tile.number_memory();
  test.replay("m07");
  linear(tile, 24, own + 5, 1);
  receive(tile, 1, 253);
  tile.write(mm2s(1), 47);
  CHECK(test.settle().empty());

  words expected;
  for (std::uint32_t plane = 0; plane < 2; ++plane) {
    expected.resize(expected.size() + 28);
    for (std::uint32_t row = 0; row < 4; ++row) {
      expected.push_back(0);
      for (std::uint32_t word = 0; word < 10; ++word)
        expected.push_back(0x8000 + plane * 40 + row * 10 + word);
      expected.resize(expected.size() + 3);
    }
  }
  expected.resize(252);
  expected.push_back(5);
  CHECK(tile.memory(0x1F000, 253) == expected);
}

TEST_CASE("AIE-ML: the recorded iteration moves on with each run of a repeated task") {
  rig test{model::ve2802};
  const bare_tile tile = test.tile(12, 7);
  test.replay("m04");
  tile.write(0x1F0F0, 5);
  tile.write(0x1F000, 11);
  loop_back(tile, 5 * 128);
  CHECK_FAILS(tile.write(tile_mm2s, 7), "a packet header is not modelled");

  tile.write(0x1DE10, 2);
  tile.write(0x1DE10, 0);
  tile.write(0x1D0E4, 0);
  CHECK((tile.read(0x1D0F0) >> 19) == 3);
  tile.write(tile_mm2s, 4U << 16 | 7U);
  CHECK(test.settle().empty());
  std::size_t at = 0x2000;
  for (const std::uint32_t iteration : {3U, 4U, 5U, 0U, 1U}) {
    const std::uint32_t first = 0x400 + 256 * iteration;
    CHECK(tile.memory(at, 2) == words{first, first + 2});
    CHECK(tile.memory(at + 63, 2) == words{first + 126, first + 1});
    at += 128;
  }
  CHECK(tile.read(0x1F0F0) == 5);
  CHECK(tile.read(0x1F000) == 1);
}

// The pattern and the result of mlir-aie's test aie2/29_aie2_nd_dma_even_odd.
TEST_CASE("AIE-ML: eight even words, then eight odd ones") {
  rig test{model::ve2802};
  const bare_tile tile = test.tile(1, 4);
  loop_back(tile, 128);
  tile.write(0x1D000, {128, 0, 1, 2U << 21 | 8U << 13 | 15U, 0, tile_valid});
  tile.write(tile_mm2s, 0);
  CHECK(test.settle().empty());
  CHECK(tile.memory(0x2006, 12) == words{12, 14, 1, 3, 5, 7, 9, 11, 13, 15, 16, 18});
  CHECK(tile.memory(0x207F, 1) == words{127});
}

TEST_CASE("AIE-ML: what a mem tile's channels can reach") {
  rig test{model::ve2802};
  const bare_tile tile = test.tile(0, 1);
  test.tile(1, 1).number_memory(1000);
  const auto send = [&](std::uint32_t channel, std::uint32_t address, std::uint32_t locks) {
    receive(tile, channel, 2);
    linear(tile, 0, address, 2, locks);
    tile.write(mm2s(channel), 0);
    const lines stalls = test.settle();
    return stalls.empty() ? "" : stalls.back();
  };

  SUBCASE("the east neighbour's memory and locks") {
    CHECK(send(2, east + 7, 1U << 24 | 130U << 16).empty());
    CHECK(tile.memory(0x1F000, 2) == words{1007, 1008});
    CHECK(test.tile(1, 1).read(0xC0020) == 1);
  }
  SUBCASE("no neighbour from channel 4") {
    CHECK(send(4, east, 0) == "tile (0,1) MM2S 4: BD 0 cannot reach address 0x100000: "
                              "channels 4 and 5 do not reach a neighbour");
    CHECK((tile.read(0xA0690) & 0xF00) == 0x200);
  }
  SUBCASE("nothing west of column 0") {
    CHECK(send(0, own, 1U << 15).ends_with("lock 0: the array has no tile to the west"));
    CHECK((tile.read(0xA0680) & 0xF00) == 0x100);
  }
  SUBCASE("half of the descriptors") {
    CHECK(send(1, own, 0).ends_with("even channels have BDs 0 to 23, odd ones 24 to 47"));
    CHECK((tile.read(0xA0684) & 0xF00) == 0x400);
  }
}

TEST_CASE("AIE-ML: a stream from a mem tile to the compute tile above") {
  rig test{model::npu1(0), {.npi_address = 0xF000'0000}};
  const bare_tile below = test.tile(2, 1), above = test.tile(2, 2);
  CHECK_FAILS(below.write(0, 0), "its clock is gated");
  CHECK_FAILS(rig{model::ve2302}.tile(2, 0).write(0xFFF20, 1), "is a protected register");
  test.array.on_write(0xF000'000C, 0xF9E8'D7C6, 32);
  test.array.on_write(0xF000'0200, 0x0205, 32); // opens column 2
  test.tile(2, 0).write(0xFFF20, 1);
  below.number_memory();
  below.write(0xB0034, on | 4); // north 2 from DMA 4
  below.write(0xB0110, on);
  above.write(0x3F004, on | 7); // DMA 0 from south 2
  above.write(0x3F11C, on);
  above.write(0x1D000, {40, 0, 0, 0, 0, tile_valid});
  above.write(0x60000, 0x36);
  above.write(tile_s2mm, 0);
  below.write(0xA06A0, 4U << 24);
  below.write(0x91004, 28U << 8 | 28U); // descriptors that MM2S selection 1 finished
  linear(below, 0, own, 20);
  below.write(mm2s(4), 1U << 16);
  CHECK(test.settle().at(0).ends_with("the clock of the switch of tile (2,2) is gated"));

  above.write(0x60000, 0x37);
  CHECK(test.settle().empty());
  CHECK(above.memory(20, 20) == below.memory(0, 20));
  CHECK(below.read(0x91028) == 2);
}

TEST_CASE("AIE-ML: the other recordings") {
  rig test{model::ve2802};
  CHECK(test.replay("m10").empty());
  CHECK(test.tile(9, 5).read(0x1F030) == 1);
  CHECK(test.tile(9, 5).read(0x1F040) == 1);
  CHECK(test.tile(9, 2).read(0xC03F0) == 60);
  CHECK(test.tile(9, 5).read(0x40FF8) == 0); // lock 3 has less than 2
  CHECK_FAILS((void)test.tile(9, 2).read(0xDFC10), "a release that takes lock 63 to 64");

  CHECK(test.replay("m11").empty());
  CHECK_FAILS(test.tile(7, 3).write(0x3F004, on | 2), "no wire from slave DMA 1 to master DMA 0");
  CHECK_FAILS(test.tile(7, 1).write(0xB002C, on | 8), "from slave south 1 to master north 0");
  CHECK(test.replay("m09") == lines{"4", "5"}); // it queues descriptors that it never wrote
  CHECK_FAILS(test.tile(2, 0).write(0x1D200, 2), "shim tile (2,0) S2MM 0: pausing is not modelled");
  CHECK(test.replay("m12").empty());
  CHECK(test.tile(18, 9).read(0x32004) == 3); // enabled, and still in reset
  CHECK_FAILS(test.tile(7, 3).write(0x1DE00, 0x10), "compression is not modelled");
}
