#include "rig.hpp"

namespace {

constexpr std::uint32_t on = 0x8000'0000, valid = 0x8000'0000;
constexpr std::uint32_t s2mm = 0x1DE00, mm2s = 0x1DE10, s2mm_status = 0x1DF00;

void linear(const bare_tile& tile, std::uint32_t bd, std::uint32_t addr_a, std::uint32_t control) {
  tile.write(0x1D000 + 0x20 * bd, {addr_a, 0, 0x00FF0001, 0xFFFF0100, 0, 0, control});
}

void start(const bare_tile& tile, std::uint32_t channel, std::uint32_t bd) {
  tile.write(channel + 4, bd);
  tile.write(channel, 1);
}

void connect(const bare_tile& tile, std::uint32_t slave, std::uint32_t master) {
  tile.write(0x3F000 + 4 * master, on | slave);
  tile.write(0x3F100 + 4 * slave, on);
}

/// One tile of 2-byte elements in face order, where input word n holds n.
words faces() {
  words expected;
  for (std::uint32_t face = 0; face < 4; ++face)
    for (std::uint32_t row = 0; row < 16; ++row)
      for (std::uint32_t word = 0; word < 8; ++word)
        expected.push_back((face / 2 * 16 + row) * 16 + face % 2 * 8 + word);
  return expected;
}

}

TEST_CASE("AIE1: the recorded tilize") {
  rig test{model::vc1902, {}};
  const bare_tile tile = test.tile(7, 3);
  tile.number_memory();
  test.replay("a29");
  const auto without = [&](const char* name) {
    return test.replay("a30", [&](support::row& row) { return row["register"] != name; });
  };
  const auto with = [&](const char* name, const char* value) {
    return test.replay("a30", [&](support::row& row) {
      if (row["register"] == name)
        row["value"] = value;
      return true;
    });
  };

  SUBCASE("gives the faces") {
    CHECK(test.replay("a30").empty());
    CHECK(tile.memory(0x1000, 512) == faces());
    CHECK(tile.memory(0x1200, 1) == words{0x1200});
    CHECK(test.settle().empty());
  }
  SUBCASE("has not landed when it is started") {
    test.replay("a30", [](support::row& row) { return row["op"] != "mask_poll"; });
    CHECK(tile.memory(0x1000, 512) != faces());
    CHECK((tile.read(s2mm_status) & 0x1D3) == 2);
  }
  SUBCASE("gives wrong data with a wrong wrap") {
    CHECK(with("DMA_BD0_2D_Y", "0x07070010").empty());
    CHECK(tile.memory(0x1000, 64) == tile.memory(0x1040, 64));
    CHECK(tile.memory(0x1000, 512) != faces());
  }
  SUBCASE("stalls without the master") {
    CHECK(without("Stream_Switch_Master_Config_DMA0") == lines{"10"});
    CHECK(test.settle() ==
          lines{"tile (7,3) S2MM 0: BD 2 has received 0 of 256 words: master DMA 0 of tile (7,3) "
                "is off",
                "tile (7,3) MM2S 0: BD 0 has sent 8 of 256 words: slave DMA 0 of tile (7,3) feeds "
                "no master"});
  }
  SUBCASE("stalls without the slave") {
    CHECK(without("Stream_Switch_Slave_DMA_0_Config") == lines{"10"});
    CHECK(test.settle().at(1).ends_with("sent 0 of 256 words: slave DMA 0 of tile (7,3) is off"));
  }
  SUBCASE("stalls with a channel not enabled") {
    CHECK(without("DMA_S2MM_0_Ctrl") == lines{"10"});
    CHECK(test.settle().at(0) == "tile (7,3) S2MM 0: it has work but is not enabled");
    CHECK(test.settle().at(1).ends_with("tile (7,3) S2MM 0 is not enabled"));
  }
  SUBCASE("stalls at a descriptor that is not valid") {
    CHECK(with("DMA_BD1_Control", "0x03FC00FF") == lines{"10"});
    CHECK(test.settle().at(1) == "tile (7,3) MM2S 0: BD 1 is not valid");
  }
  SUBCASE("stalls when one word is missing") {
    CHECK(with("DMA_BD1_Control", "0x83FC00FE") == lines{"10"});
    CHECK(test.settle() == lines{"tile (7,3) S2MM 0: BD 3 has received 255 of 256 words: tile "
                                 "(7,3) MM2S 0 is idle"});
  }
  SUBCASE("waits for a lock that is held") {
    CHECK(tile.read(0x1E040) == 1);
    test.replay("a30", [](support::row& row) { return row["op"] != "mask_poll"; });
    CHECK(test.settle().at(0).ends_with("BD 3 waits for lock 0 of tile (7,3), which is held"));
    CHECK(tile.read(s2mm_status) == 0x3'0012);
    CHECK(tile.read(0x1E000) == 1);
    CHECK(test.settle().empty());
    CHECK(tile.memory(0x1000, 512) == faces());
  }
  SUBCASE("pauses while its clock is gated") {
    test.replay("a30", [](support::row& row) { return row["op"] != "mask_poll"; });
    test.tile(7, 1).write(0x36040, 1);
    CHECK(test.settle().at(0) == "tile (7,3) S2MM 0: its clock is gated");
    test.tile(7, 1).write(0x36040, 3);
    CHECK(test.settle().empty());
    CHECK(tile.memory(0x1000, 512) == faces());
  }
}

TEST_CASE("AIE1: the recorded clock requests open just the tiles asked for") {
  rig test{model::vc1902, {}};
  CHECK_FAILS(test.tile(7, 1).write(0, 1), "tile (7,1): its clock is gated");
  test.replay("a29");
  CHECK(test.tile(7, 6).read(0) == 0);
  CHECK_FAILS((void)test.tile(7, 7).read(0), "tile (7,7): its clock is gated");
  CHECK_FAILS((void)test.tile(8, 1).read(0), "tile (8,1): its clock is gated");
}

TEST_CASE("AIE1: the recorded descriptors") {
  rig test{model::vc1902};
  const auto send = [&](const bare_tile& tile, std::uint32_t bd, std::uint32_t length) {
    tile.number_memory();
    connect(tile, 2, 2);
    linear(tile, 14, 0x1800, valid | (length - 1));
    start(tile, s2mm, 14);
    start(tile, mm2s, bd);
    test.settle();
    return tile.memory(0x1800, length);
  };
  for (const char* scenario : {"a02", "a04", "a06", "a08", "a11", "a12"})
    test.replay(scenario);

  const words transposed = send(test.tile(7, 2), 4, 32);
  for (std::uint32_t n = 0; n < 32; ++n)
    CHECK(transposed[n] == 0x400 + n % 8 * 4 + n / 8);
  CHECK(send(test.tile(49, 8), 15, 1) == words{0x1FFF});
  CHECK(send(test.tile(10, 4), 1, 64).back() == 0x13F);
  CHECK(test.tile(10, 4).read(0x1EF00) == 1U << 11);

  CHECK_FAILS(send(test.tile(31, 7), 12, 512), "BD 12: address 0xfffc, past the data memory,");
  CHECK_FAILS(send(test.tile(5, 8), 6, 1), "tile (5,8) MM2S 0, BD 6: A/B mode is not modelled");
  std::uint32_t bd = 8;
  for (const char* mode : {"a packet header", "FIFO mode", "interleaving"}) {
    test.tile(28, 3).write(mm2s, 2);
    test.tile(28, 3).write(mm2s, 0);
    CHECK_FAILS(start(test.tile(28, 3), mm2s, bd++), mode);
  }
}

TEST_CASE("AIE1: the other recordings") {
  rig test{model::vc1902};
  for (const char* scenario :
       {"a01", "a09", "a14", "a15", "a20", "a21", "a23", "a24", "a27", "a28"})
    CHECK(test.replay(scenario).empty());
  CHECK(test.tile(4, 4).read(0x7FFC) == 0xCAFEF00D);
  CHECK(test.tile(45, 7).memory(0x80, 4) == words{0xA0000000, 0xA4A3A2A1, 0xA8A7A6A5, 0xAAA9});

  test.replay("a13");
  CHECK(test.settle() ==
        lines{"tile (12,6) S2MM 0: BD 0 is not valid", "tile (12,6) S2MM 1: BD 5 is not valid",
              "tile (12,6) MM2S 0: BD 10 is not valid", "tile (12,6) MM2S 1: BD 15 is not valid"});

  CHECK(test.replay("a16") == lines{"2"}); // lock 7 is not at 1
  CHECK(test.tile(3, 3).read(0x1EF00) == 1);
  CHECK_FAILS(test.replay("a17"), "shim tile (6,0): the register at offset 0x14230 is not");
  CHECK(test.tile(3, 3).read(0x1EF00) == 2);
  CHECK_FAILS(test.replay("a19"), "shim tile (6,0)");
  CHECK_FAILS(test.replay("a22"), "counting with event 114 is not modelled");
  CHECK_FAILS(test.replay("a25"), "shim tile (14,0)");
  test.tile(1, 1).write(0x32000, 1);
  CHECK(test.tile(1, 1).read(0x32004) == 1);
  CHECK_FAILS((void)test.tile(1, 1).read(0x31020), "the count of a core that is enabled");
  CHECK_FAILS((void)test.tile(1, 1).read(0x340F8), "offset 0x340f8"); // its timer
  CHECK_FAILS(test.array.on_read(test.tile(1, 1).base, 16), "other than an aligned 32-bit word");
  CHECK_FALSE(test.array.on_read(0x1000, 32).has_value());

  rig lenient{model::vc1902, {.ignore_other_registers = true}};
  CHECK_FALSE(lenient.array.on_read(lenient.tile(6, 0).base + 0x14230, 32).has_value());
}

TEST_CASE("AIE1: a stall is named where words wait on a route that runs in a circle") {
  rig test{model::vc1902};
  const bare_tile left = test.tile(5, 4), right = test.tile(6, 4);
  connect(left, 2, 21);
  for (const std::uint32_t master : {2U, 11U, 15U}) // DMA 0, west 0, north 0
    connect(right, 13, master);
  linear(left, 0, 0, valid | 3);
  linear(right, 0, 0, valid | 3);
  start(left, mm2s, 0);
  start(right, s2mm, 0);
  test.settle();
  connect(left, 21, 21);
  CHECK(test.settle() == lines{"tile (6,4) S2MM 0: BD 0 has received 0 of 4 words: "
                               "slave south 0 of tile (6,5) is off"});
}

TEST_CASE("AIE1: a stream reaches each neighbour, and a broadcast waits for the slowest") {
  rig test{model::vc1902};
  const bare_tile middle = test.tile(5, 4);
  middle.number_memory();
  struct leg {
    bare_tile to;
    std::uint32_t master, slave;
  };
  const leg legs[] = {{test.tile(5, 3), 10, 20},
                      {test.tile(4, 4), 11, 21},
                      {test.tile(5, 5), 20, 12},
                      {test.tile(6, 4), 22, 14}};
  for (const leg& each : legs) {
    connect(middle, 2, each.master);
    connect(each.to, each.slave, 2);
    linear(each.to, 0, 0, valid | 99);
  }
  linear(middle, 0, 7, valid | 99);
  start(middle, mm2s, 0);
  for (const leg& each : legs) {
    CHECK(test.settle().front().ends_with("S2MM 0 is idle"));
    start(each.to, s2mm, 0);
  }
  CHECK(test.settle().empty());
  for (const leg& each : legs)
    CHECK(each.to.memory(0, 100) == middle.memory(7, 100));
}

TEST_CASE("AIE1: a stream that leads nowhere") {
  rig test{model::vc1902};
  const auto send = [&](const bare_tile& tile, std::uint32_t master) {
    connect(tile, 2, master);
    linear(tile, 0, 0, valid | 99);
    start(tile, mm2s, 0);
    return test.settle().back();
  };
  CHECK(
      send(test.tile(0, 2), 11).ends_with("nothing takes words from master west 0 of tile (0,2)"));
  CHECK(send(test.tile(1, 8), 15).ends_with("from master north 0 of tile (1,8)"));
  CHECK(send(test.tile(2, 2), 0).ends_with("from master core 0 of tile (2,2)"));
  CHECK(send(test.tile(3, 2), 16).ends_with("slave south 1 of tile (3,3) is off"));
  CHECK_FAILS(send(test.tile(4, 1), 7), "a stream into the shim row is not modelled");
}

TEST_CASE("AIE1: a start queue holds four entries") {
  rig test{model::vc1902};
  const bare_tile tile = test.tile(1, 1);
  for (int n = 0; n < 4; ++n)
    tile.write(s2mm + 12, 0);
  CHECK(tile.read(s2mm_status) == 4U << 9);
  tile.write(s2mm + 12, 0);
  CHECK(tile.read(s2mm_status) == (1U << 29 | 4U << 9));
  tile.write(s2mm_status, 1U << 29);
  CHECK(tile.read(s2mm_status) == 4U << 9);
  tile.write(s2mm + 8, 2);
  CHECK(tile.read(s2mm_status) == 0);
}

TEST_CASE("AIE1: counters") {
  rig test{model::vc1902, {.clocks_on = true, .steps_per_access = 0}};
  const bare_tile tile = test.tile(7, 3);

  SUBCASE("count the steps between two events") {
    tile.write(0x31004, 125U << 8 | 124U);
    test.array.run(10);
    tile.write(0x34008, 124);
    test.array.run(77);
    tile.write(0x14008, 125); // the memory module's event is another
    test.array.run(3);
    tile.write(0x34008, 125);
    test.array.run(10);
    CHECK(tile.read(0x31028) == 80);
    CHECK(tile.read(0x3102C) == 0);
  }
  SUBCASE("count occurrences") {
    tile.write(0x11000, 45U << 24 | 45U << 16 | 25U << 8 | 25U);
    test.replay("a30", [](support::row& row) { return row["op"] != "mask_poll"; });
    test.settle();
    CHECK(tile.read(0x11020) == 2); // descriptors that S2MM 0 finished
    CHECK(tile.read(0x11024) == 1); // releases of lock 0
  }
  SUBCASE("raise an event at their event value") {
    tile.write(0x31080, 10);
    tile.write(0x31008, 5);
    tile.write(0x31000, 5U << 24 | 5U << 16 | 1U);
    test.array.run(34);
    CHECK(tile.read(0x31020) == 4);
    CHECK(tile.read(0x31024) == 3);
  }
}
