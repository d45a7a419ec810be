// Programs for an NPU's firmware, run on the model, and the rules that they must keep.
#include "bytes.hpp"

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/model/firmware.hpp>
#include <tilehal/aie/print.hpp>
#include <tilehal/aie/replay.hpp>
#include <tilehal/backend/mock.hpp>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace {

using namespace aie::ports;
using tilehal::checked;
using list_type = aie::transaction<64>;
using mem_descriptor = aie::npu1::mem_descriptor;

constexpr aie::npu1 phoenix{0x8000'0000};

/// Transposes the 4 by 8 matrix that starts 16 bytes into argument 0, into argument 1. The stream
/// goes from the shim of column 1 to that of column 2.
list_type transposing(bool with_token = true) {
  list_type list;
  const aie::noc_tile from{list, phoenix, {.column = 1, .row = 0}};
  const aie::noc_tile to{list, phoenix, {.column = 2, .row = 0}};
  from.feed_from_dma(south<7>);
  from.connect(south<7>, east<2>);
  to.connect(west<2>, south<3>);
  to.drain_to_dma(south<3>);
  from.write_descriptor(5, aie::strided<aie::npu1::shim_descriptor>(0, {.count = 4, .step = 8},
                                                                    {.count = 8, .step = 1}));
  from.patch_address(5, {.argument = 0, .offset = 16});
  to.write_descriptor(15, {.length = 128, .packet = {.type = 5}});
  to.patch_address(15, {.argument = 1});
  to.s2mm(1).set_controller_id(15);
  to.route_tokens(15);
  to.s2mm(1).queue(15, {.token = with_token});
  from.mm2s(1).queue(5);
  static_cast<void>(from.mm2s(1).wait_idle(tilehal::attempts{1}));
  static_cast<void>(to.s2mm(1).wait_token());
  return list;
}

struct npu_rig {
  npu_rig() {
    bus.attach(model);
    std::iota(input.begin(), input.end(), 0U);
  }

  bool run(const words& file, aie::replay_options<aie::npu1> options = {}) {
    return aie::replay(aie::transaction_binary{bytes_of(file)}, npu, phoenix, options).met;
  }
  bool run(const list_type& list) { return run(words_of(aie::export_transaction(list, phoenix))); }

  [[nodiscard]] bool is_transposed() const {
    for (std::uint32_t n = 0; n < 32; ++n)
      if (output[n] != 4 + n % 4 * 8 + n / 4)
        return false;
    return true;
  }

  words input = words(36), output = words(32);
  tilehal::mock bus{phoenix};
  aie::model::array model{aie::model::npu1(phoenix.base),
                          {.clocks_on = true, .steps_per_access = 1}};
  aie::model::firmware<tilehal::mock> npu{
      bus,
      model,
      {std::as_writable_bytes(std::span{input}), std::as_writable_bytes(std::span{output})},
      2000};
};

words for_phoenix(const std::vector<words>& records) {
  words file = binary_of(records);
  file[0] = 0x0603'0100;
  return file;
}

}

TEST_CASE_FIXTURE(npu_rig, "a program moves host buffers through the shims") {
  SUBCASE("as a binary of each version, in any columns") {
    for (const auto version : {aie::transaction_version::v0_1, aie::transaction_version::v1_0})
      for (const unsigned first : {1U, 3U}) {
        std::ranges::fill(output, 0U);
        CHECK(run(words_of(aie::export_transaction(transposing(), phoenix, {.version = version})),
                  {.first_column = checked(first)}));
        CHECK(is_transposed());
      }
  }
  SUBCASE("as a transaction") {
    CHECK(transposing().replay(npu).met);
    CHECK(is_transposed());
  }
  const aie::noc_tile to{npu, phoenix, {.column = 2, .row = 0}};
  CHECK(to.read_descriptor(15).address > UINT32_MAX);
  CHECK(to.read_descriptor(15).packet.type == 5);
  CHECK(bus.peek(phoenix.base + (2 << 25) + 0x1D208) == 15 << 8);
  CHECK(npu.why_stuck().empty());
  CHECK(to.s2mm(1).wait_token().timed_out()); // the one token has been taken
}

TEST_CASE_FIXTURE(npu_rig, "a wait that would hang the firmware ends, and says why") {
  SUBCASE("no token was asked for") {
    CHECK(!run(transposing(false)));
    CHECK(npu.why_stuck() == "the wait for a token from tile (2,0) S2MM 1 can never end");
  }
  SUBCASE("the token's id has no route") {
    CHECK(run(transposing()));
    const aie::noc_tile to{npu, phoenix, {.column = 2, .row = 0}};
    to.s2mm(1).set_controller_id(14);
    to.write_descriptor(0, {.length = 0});
    to.s2mm(1).queue(0, {.token = true});
    CHECK(to.s2mm(1).wait_token().timed_out());
    CHECK(npu.why_stuck().ends_with("it has sent a token with controller id 14, but shim tile "
                                    "(2,0) has no packet route for that id towards the firmware"));
  }
  SUBCASE("a core would have to run") {
    const aie::compute_tile tile{npu, phoenix, {.column = 3, .row = 4}};
    npu.write(phoenix.base + 0x0642'0000, 0x1234U); // program memory
    tile.core().release_reset();
    tile.core().enable();
    CHECK(tile.lock(0).acquire(tilehal::attempts{1}, -1).timed_out());
    CHECK(npu.why_stuck().ends_with("waits for the work of the core of tile (3,4)"));
  }
  SUBCASE("a buffer is too short") {
    model.map_host(std::uint64_t{2} << 36, std::as_writable_bytes(std::span{output}.first(31)));
    CHECK(!run(transposing()));
    CHECK(npu.why_stuck().ends_with("\nshim tile (2,0) S2MM 1: BD 15 cannot reach host address "
                                    "0x200000007c: no buffer is mapped there"));
    CHECK((npu.read<std::uint32_t>(phoenix.base + (2 << 25) + 0x1D224) >> 16 & 1) == 1);
  }
  SUBCASE("the mux or the demux was not set") {
    for (const std::uint64_t left_out : {0x0201'F000U, 0x0401'F004U}) {
      npu_rig other;
      list_type list;
      for (const aie::operation& each : transposing())
        if (each.address != phoenix.base + left_out) {
          if (each.kind == aie::operation::action::patch)
            list.patch_address(each.address, each.argument(), each.argument_offset());
          else if (each.kind == aie::operation::action::poll)
            list.poll_masked(each.address, each.mask, each.value, 1);
          else if (each.kind == aie::operation::action::write)
            list.write(each.address, each.value);
          else if (each.kind == aie::operation::action::write_masked)
            list.write_masked(each.address, each.mask, each.value);
        }
      CHECK(list.replay(other.npu).timed_out());
      CHECK(other.npu.why_stuck().starts_with("the poll of 0x8201d22c for 0x0 under the mask"));
      CHECK(other.npu.why_stuck().find(left_out == 0x0201'F000
                                           ? "Mux_Config does not give south 7 to the DMA"
                                           : "Demux_Config does not give south 3 to the DMA") !=
            std::string::npos);
    }
  }
  SUBCASE("a chain loops for ever") {
    const aie::mem_tile tile{npu, phoenix, {.column = 1, .row = 1}};
    tile.write_descriptor(0, {.length = 0, .next = 0});
    tile.mm2s(0).queue(0, {.token = true});
    CHECK(tile.mm2s(0).wait_token().timed_out());
    CHECK(npu.why_stuck().ends_with("MM2S 0 ran out of steps"));
  }
}

TEST_CASE_FIXTURE(npu_rig, "a repeated task sends one token, and a wait may span several tiles") {
  const words both = for_phoenix({{0x80, 16, 0x0000'0101, 0x0302'0100}});
  const auto send = [&](unsigned column) {
    const aie::mem_tile tile{npu, phoenix, {.column = checked(column), .row = 1}};
    tile.mm2s(3).set_controller_id(26);
    tile.route_packets(control<0>, south<1>, {.id = 26});
    aie::noc_tile{npu, phoenix, {.column = checked(column), .row = 0}}.route_packets(
        north<1>, south<0>, {.id = 24, .mask = 24, .slot = 2, .arbiter = 1, .select = 0});
    tile.write_descriptor(24, {.length = 0});
    tile.mm2s(3).queue(24, {.repeat = 3, .token = true});
  };
  send(1);
  send(2);
  CHECK(run(both));
  send(1);
  CHECK(!run(both));
  CHECK(npu.why_stuck().find("tile (2,1) MM2S 3") != std::string::npos);

  const words any_two =
      for_phoenix({{0x83, 12, 1}, {0x84, 16, 0x0202, 0}}); // a timer; a merge sync
  send(2);
  send(1);
  CHECK(run(any_two));
  send(2);
  send(3);
  CHECK(!run(any_two));
  CHECK(npu.why_stuck() == "the wait for 2 tokens, of which 1 came, can never end");
}

TEST_CASE_FIXTURE(npu_rig, "what cannot be replayed is refused before any access") {
  const words store{0, 0, 0x10'0000, 0, 7, 24};
  CHECK_FAILS(run(binary_of({store})),
              "byte 2: it is for AIE2P, and the device is AIE-ML (Phoenix)");
  CHECK_FAILS(run(for_phoenix({store, {8, 0, 0, 0}})), "byte 40: this load PDI operation cannot");
  for (const std::uint32_t code : {0x82U, 0x86U})
    CHECK_FAILS(run(for_phoenix({store, {code, 8}})), "operation cannot be replayed");
  for (const words& astray : {words{0, 0, 0x0810'0000, 0, 7, 24}, words{0, 0, 0x60'0000, 0, 7, 24},
                              words{0, 0, 0, 1, 7, 24}, words{1, 0, 0x1F'FFFC, 24, 1, 2},
                              words{0x80, 16, 0x0003'0000, 0x0002'0100}})
    CHECK_FAILS(run(for_phoenix({store, astray})), "is not within the tiles of the partition");
  CHECK_FAILS(run(for_phoenix({store, {0, 0, 2, 0, 7, 24}})), "not a multiple of 4");
  const auto image = aie::export_transaction(transposing(), phoenix);
  CHECK_FAILS(aie::replay(aie::transaction_binary{image}, bus, phoenix),
              "this patch needs an NPU's");
  words two_rows = for_phoenix({store});
  two_rows[1] = 0x0204;
  CHECK_FAILS(run(two_rows), "byte 5: it is for 2 row(s) of mem tiles, and the device has 1");
  CHECK(bus.reads() + bus.writes() == 0);

  CHECK(run(for_phoenix({{5}, {0x0106}, store})));
  CHECK(model.memory({1, 1})[0] == 7);
  CHECK_FAILS(transposing().replay(bus), "needs an NPU's firmware");
  CHECK_FAILS(npu.patch_address(phoenix.base + 0x0201'D004, 2, 0), "argument 2, and 2 were given");
  CHECK_FAILS(npu.patch_address(phoenix.base + 0x0211'D004, 0, 0),
              "not the address word of a shim");
}

TEST_CASE_FIXTURE(npu_rig,
                  "eight tasks on one channel all run when exported, and else the loss is named") {
  list_type list;
  const aie::mem_tile tile{list, phoenix, {.column = 1, .row = 1}};
  tile.connect(dma<0>, dma<0>);
  tile.write_descriptor(0, {.length = 256});
  tile.write_descriptor(1, {.length = 8 * 256});
  tile.s2mm(0).queue(1);
  for (int n = 0; n < 8; ++n)
    tile.mm2s(0).queue(0);
  static_cast<void>(tile.s2mm(0).wait_idle(tilehal::attempts{1}));
  CHECK(run(list));
  CHECK(list.replay(npu).timed_out());
  CHECK(npu.why_stuck().find("MM2S 0 is idle, after its queue overflowed") != std::string::npos);
}

TEST_CASE_FIXTURE(npu_rig, "a switch can be cleared of an earlier design's routes") {
  const aie::noc_tile from{npu, phoenix, {.column = 1, .row = 0}};
  from.connect(south<7>, north<1>);
  SUBCASE("or else the input feeds both") { CHECK(!run(transposing())); }
  SUBCASE("and then the stream flows") {
    from.disconnect_all();
    CHECK(run(transposing()));
    CHECK(is_transposed());
  }
}

TEST_CASE("a transaction prints its patches and token waits") {
  std::ostringstream out;
  aie::print(out, transposing(), phoenix);
  CHECK(out.str().find("DMA_BD5_1 from argument 0 + 0x10\n") != std::string::npos);
  CHECK(out.str().ends_with("wait  token of S2MM 1 of tile (2,0)\n"));
}

TEST_CASE_FIXTURE(npu_rig, "a mem tile refuses a descriptor that no channel could run") {
  const aie::mem_tile first{npu, phoenix, {.column = 0, .row = 1}};
  const aie::mem_tile last{npu, phoenix, {.column = 4, .row = 1}};
  CHECK_FAILS(first.write_descriptor(23, {.length = 4, .next = 24}), "chain cannot cross");
  CHECK_FAILS(first.write_descriptor(24, {.length = 4, .next = 23}), "chain cannot cross");
  const mem_descriptor west[] = {{.address = 0x7'FFFC, .length = 4},
                                 {.length = 4, .acquire = {.id = 63}},
                                 {.length = 4, .release = {.id = 63, .value = 1}}};
  const mem_descriptor east[] = {{.address = 0x10'0000, .length = 4},
                                 {.length = 4, .acquire = {.id = 128}},
                                 {.length = 4, .release = {.id = 128, .value = -1}}};
  for (std::size_t n = 0; n < 3; ++n) {
    CHECK_FAILS(first.write_descriptor(0, west[n]), "west neighbour");
    CHECK_FAILS(last.write_descriptor(0, east[n]), "east neighbour");
  }
  CHECK(bus.writes() == 0);
  for (std::size_t n = 0; n < 3; ++n) {
    first.write_descriptor(0, east[n]);
    last.write_descriptor(0, west[n]);
  }
  first.write_descriptor(23, {.length = 4, .acquire = {.id = 64}, .release = {127, 1}, .next = 0});

  // Without the check, the model reports the same.
  first.write_descriptor(1, {.length = 0, .next = 24}, aie::may_leave_memory);
  first.mm2s(0).queue(1);
  last.write_descriptor(1, east[0], aie::may_leave_memory);
  last.connect(dma<0>, dma<0>);
  last.mm2s(0).queue(1);
  model.run(20);
  const std::vector<std::string> stalls = model.stalls();
  REQUIRE(stalls.size() == 2);
  CHECK(stalls[0].starts_with("tile (0,1) MM2S 0: BD 24 is out of reach"));
  CHECK(stalls[1].ends_with("cannot reach address 0x100000: the array has no tile to the east"));
}

TEST_CASE_FIXTURE(npu_rig, "a chain is checked against its channel wherever both are known") {
  const auto chain_on = [](unsigned channel) {
    list_type list;
    const aie::mem_tile tile{list, phoenix, {.column = 2, .row = 1}};
    tile.write_descriptor(3, {.length = 4, .next = 7});
    tile.write_descriptor(7, {.address = 0, .length = 4, .next = 3});
    tile.s2mm(checked(channel)).queue(3);
    tile.write_descriptor(7, {.length = 4}); // too late for that task
    tile.mm2s(4).queue(3);
    tile.mm2s(4).queue(9); // written elsewhere, so unknown
    return list;
  };
  CHECK_FAILS(aie::export_transaction(chain_on(4), phoenix), "channels 4 and 5 cannot use");
  CHECK_FAILS(aie::export_cdo(chain_on(4), phoenix), "channels 4 and 5 cannot use");
  CHECK_NOTHROW(static_cast<void>(aie::export_transaction(chain_on(2), phoenix)));
  CHECK_FAILS(aie::export_transaction(chain_on(2), phoenix, {.first_column = 2}), "west neighbour");
  CHECK_NOTHROW(static_cast<void>(chain_on(2).moved(phoenix, {2, 1}, {1, 1})));
  CHECK_FAILS(chain_on(2).moved(phoenix, {2, 1}, {0, 1}), "west neighbour");
  list_type sending = chain_on(2);
  const aie::mem_tile sender{sending, phoenix, {.column = 2, .row = 1}};
  sender.write_descriptor(47, {.length = 4, .acquire = {.id = 128}});
  sender.mm2s(5).queue(47);
  CHECK_FAILS(aie::export_transaction(sending, phoenix), "channels 4 and 5 cannot use");

  const aie::mem_tile tile{npu, phoenix, {.column = 2, .row = 1}};
  tile.write_descriptor(24, {.length = 4, .next = 25});
  tile.write_descriptor(25, {.address = 0x10'0000, .length = 4, .next = 24});
  CHECK_NOTHROW(tile.check_chain(3, 24));
  CHECK_FAILS(tile.check_chain(5, 24), "channels 4 and 5 cannot use");
  CHECK_FAILS(tile.check_chain(2, 24), "even channels take 0..23");
}

TEST_CASE("a queued descriptor is judged by the last value stored in each bit") {
  list_type list;
  const aie::mem_tile tile{list, phoenix, {.column = 2, .row = 1}};
  tile.write_descriptor(3, {.address = 2 * mem_descriptor::memory_bytes, .length = 4}); // east
  const std::uint64_t address_word = list.begin()[1].address;
  const auto queued_after = [&](std::uint32_t mask, std::uint32_t value) {
    list_type changed = list;
    changed.write_masked(address_word, mask, value);
    aie::mem_tile{changed, phoenix, {.column = 2, .row = 1}}.mm2s(4).queue(3);
    return aie::export_transaction(changed, phoenix).size();
  };
  CHECK_NOTHROW(queued_after(0x7'FFFF, mem_descriptor::own_memory / 4));
  CHECK_FAILS(queued_after(0xFF, 0x10), "channels 4 and 5 cannot use");
}
