// Faults are planted in working designs on the model, and `stalls` must name each from a dump.
#include "bytes.hpp"

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/stalls.hpp>
#include <tilehal/backend/mock.hpp>

#include <random>
#include <set>
#include <string>
#include <string_view>

namespace {

using aie::stall_cause;
using tilehal::checked;
using kind = aie::port_kind;

auto port(kind of, unsigned number) { return checked(aie::port{of, number}); }

/// The cause that a planted fault must be given, and a part of the sentence that gives it.
struct verdict {
  stall_cause cause;
  std::string words;
};

std::string at(const char* tile, unsigned row, const std::string& unit) {
  return tile + (" (0," + std::to_string(row)) + ")" + (unit.empty() ? "" : " ") + unit;
}

std::string numbered(const char* name, unsigned number) {
  return name + (' ' + std::to_string(number));
}

template <class Device> struct design_rig {
  design_rig(const Device& of_device, const aie::model::shape& shape, unsigned seed)
      : device{of_device}, bus{of_device}, model{shape, {.clocks_on = true, .steps_per_access = 1}},
        random{seed} {
    bus.attach(model);
  }

  unsigned roll(unsigned count) { return static_cast<unsigned>(random() % count); }

  std::vector<std::byte> save() {
    return model.core_dump(static_cast<std::uint8_t>(Device::generation), column, 1);
  }

  /// Lets the design run, and checks the report on its dump against the planted fault, if any.
  void check(const verdict* planted) {
    model.run(3000);
    const std::vector<std::byte> bytes = save();
    const aie::core_dump dump{bytes, Device::generation};
    const aie::stall_report report = aie::stalls(dump, device);
    INFO(report.text());
    std::set<std::string> said;
    bool is_named = false;
    for (const aie::stall& each : report.stalls) {
      for (const auto* steps : {&each.chain, &each.others})
        for (const aie::stall_step& step : *steps)
          CHECK(said.insert(step.text).second);
      is_named =
          is_named || (planted != nullptr && each.cause == planted->cause &&
                       (each.cause == stall_cause::cycle ? each.text() : each.chain.back().text)
                               .find(planted->words) != std::string::npos);
    }
    CHECK((planted == nullptr ? report.stalls.empty() : is_named));

    // The live array gives as much, and is left as it was.
    const auto writes = bus.writes();
    CHECK(aie::stalls(bus, device, {checked(column), checked(column)}).stalls.size() ==
          report.stalls.size());
    CHECK(bus.writes() == writes);
    const bool is_unchanged = std::memcmp(save().data(), bytes.data(), bytes.size()) == 0;
    CHECK(is_unchanged);
  }

  Device device;
  tilehal::mock bus;
  aie::model::array model;
  std::mt19937 random;
  unsigned column = roll(8);
};

enum class fault {
  none,
  wrong_lock,
  no_release,
  only_core,
  not_started,
  closed_input,
  no_demux,
  invalid,
  cycle,
  overflow,
  stray_branch,
  held_in_reset,
  count
};

/// Host memory goes through a mem tile to a compute tile, and back. Each tile sends when it has
/// received.
void check_npu(fault planted, unsigned seed, bool in_loops = false) {
  design_rig rig{aie::npu2{0}, aie::model::npu2(0), seed};
  const unsigned row = 2 + rig.roll(4), up = rig.roll(4), down = rig.roll(4),
                 length = 512 + 32 * rig.roll(8);
  const unsigned mem_in = 2 * rig.roll(3), mem_out = 2 * rig.roll(3), mem_lock = rig.roll(63);
  const unsigned in = rig.roll(2), out = rig.roll(2), lock = rig.roll(16), first = rig.roll(14);
  std::vector<std::byte> host(1024);
  rig.model.map_host(0, host);
  const auto tile_in = [&](unsigned n) {
    return aie::compute_tile{rig.bus, rig.device, checked(tilehal::coord{rig.column, n})};
  };
  const aie::noc_tile shim{rig.bus, rig.device, checked(tilehal::coord{rig.column, 0})};
  const aie::mem_tile mem{rig.bus, rig.device, checked(tilehal::coord{rig.column, 1})};
  const auto tile = tile_in(row);

  shim.feed_from_dma(aie::ports::south<3>);
  if (planted != fault::no_demux)
    shim.drain_to_dma(aie::ports::south<2>);
  shim.connect(port(kind::south, 3), port(kind::north, up));
  if (planted == fault::stray_branch)
    shim.connect(port(kind::south, 3), port(kind::north, 5));
  mem.connect(port(kind::south, up), port(kind::dma, mem_in));
  mem.connect(port(kind::dma, mem_out), port(kind::north, up));
  for (unsigned n = 2; n <= row; ++n) {
    tile_in(n).connect(port(kind::south, up),
                       n == row ? port(kind::dma, in) : port(kind::north, up));
    tile_in(n).connect(n == row ? port(kind::dma, out) : port(kind::north, down),
                       port(kind::south, down));
  }
  mem.connect(port(kind::north, down), port(kind::south, down));
  shim.connect(port(kind::north, down), port(kind::south, 2));
  const unsigned closed_row = 2 + rig.roll(row - 1);
  if (planted == fault::closed_input)
    tile_in(closed_row).close(port(kind::south, up));

  // The mem tile's two channels pass one buffer back and forth, by a lock for data and one for
  // room.
  mem.lock(63).set(checked(planted == fault::cycle ? 0 : 1));
  aie::npu2::mem_descriptor filling{
      .length = checked(length),
      .acquire = {127, -1},
      .release = {checked(64 + (planted == fault::wrong_lock ? (mem_lock + 1) % 63 : mem_lock)),
                  1}};
  aie::npu2::mem_descriptor draining{.length = checked(length),
                                     .acquire = {checked(64 + mem_lock), -1},
                                     .release = {127, 1},
                                     .valid = planted != fault::invalid};
  const bool releases = planted != fault::no_release && planted != fault::only_core;
  aie::npu2::descriptor receiving{.length = checked(length),
                                  .release = {checked(lock), checked(releases ? 1 : 0)}};
  aie::npu2::descriptor sending{.length = checked(length), .acquire = {checked(lock), -1}};
  if (in_loops) {
    filling.next = checked(first);
    receiving.next = checked(first);
    draining.next = checked(first + 1);
    sending.next = checked(first + 1);
  }
  mem.write_descriptor(checked(first), filling);
  mem.write_descriptor(checked(first + 1), draining);
  tile.write_descriptor(checked(first), receiving);
  tile.write_descriptor(checked(first + 1), sending);
  const unsigned tasks = planted == fault::overflow ? 8 : 1;
  shim.write_descriptor(0, {.length = checked(length / tasks)});
  shim.write_descriptor(1, {.length = checked(length)});

  if (planted == fault::only_core) {
    tile.core().release_reset();
    tile.core().enable();
  }
  if (planted == fault::held_in_reset)
    tile.s2mm(checked(in)).hold_reset();
  for (unsigned n = 0; n < tasks; ++n)
    shim.mm2s(0).queue(0);
  shim.s2mm(0).queue(1);
  mem.s2mm(checked(mem_in)).queue(checked(first));
  mem.mm2s(checked(mem_out)).queue(checked(first + 1));
  if (planted != fault::not_started)
    tile.s2mm(checked(in)).queue(checked(first));
  tile.mm2s(checked(out)).queue(checked(first + 1));

  const std::string waits = numbered(" waits at descriptor", first + 1) + " for ";
  const std::string receiver = at("tile", row, numbered("S2MM", in));
  const std::string mem_sender = at("mem tile", 1, numbered("MM2S", mem_out));
  const verdict verdicts[] = {
      {},
      {stall_cause::lock, mem_sender + waits + numbered("lock", mem_lock) +
                              " to reach 1; it is 0. No descriptor releases it."},
      {stall_cause::lock,
       at("tile", row, numbered("MM2S", out)) + waits + numbered("lock", lock) +
           " to reach 1; it is 0. No descriptor releases it, and its core is not enabled."},
      {stall_cause::core, at("tile", row, "core is enabled")},
      {stall_cause::idle_channel, receiver + " is idle"},
      {stall_cause::dead_route,
       numbered("input south", up) + " of " + at("tile", closed_row, "is off")},
      {stall_cause::dead_route, "Demux_Config does not give output south 2 of shim (0,0)"},
      {stall_cause::error,
       mem_sender + numbered(" has an error at descriptor", first + 1) + ": Error_BD_Invalid"},
      {stall_cause::cycle, "for lock 63 to reach 1; it is 0. It is released by " + mem_sender},
      {stall_cause::queue_overflow, "shim (0,0) MM2S 0 is idle. It lost a task"},
      {stall_cause::dead_route, "input south 5 of mem tile (0,1) is off. Its route has 2 branches"},
      {stall_cause::stopped, receiver + " is held in reset"}};
  rig.check(planted == fault::none ? nullptr : &verdicts[static_cast<int>(planted)]);
}

/// One AIE1 tile sends to the next, once its lock has the value 1.
void check_aie1(unsigned planted, unsigned seed) {
  design_rig rig{aie::vc1902{}, aie::model::vc1902, seed};
  const unsigned row = 1 + rig.roll(7), wire = rig.roll(6), in = rig.roll(2), out = rig.roll(2),
                 lock = rig.roll(16);
  const aie::compute_tile lower{rig.bus, rig.device, checked(tilehal::coord{rig.column, row})};
  const aie::compute_tile upper{rig.bus, rig.device, checked(tilehal::coord{rig.column, row + 1})};
  lower.connect(port(kind::dma, out), port(kind::north, wire));
  upper.connect(port(kind::south, wire), port(kind::dma, in));
  lower.write_descriptor(3, {.length = 512, .lock = {checked(lock), 1, 0}});
  upper.write_descriptor(9, {.length = 512, .valid = planted != 2});
  if (planted != 1)
    CHECK(lower.lock(checked(lock)).release(tilehal::attempts{1}, 1).met);
  if (planted == 3)
    lower.disconnect(port(kind::north, wire));
  if (planted != 4)
    upper.s2mm(checked(in)).queue(9);
  if (planted != 5)
    upper.s2mm(checked(in)).enable();
  lower.mm2s(checked(out)).start(3);
  if (planted == 0) // while words are moving, nothing is held up either
    CHECK(aie::stalls(rig.bus, rig.device, {checked(rig.column), checked(rig.column)})
              .stalls.empty());

  const std::string receiver = at("tile", row + 1, numbered("S2MM", in));
  const verdict verdicts[] = {
      {},
      {stall_cause::lock,
       numbered("descriptor 3 for lock", lock) + " to be 1; it is 0. No descriptor"},
      {stall_cause::error, receiver + " has stopped at descriptor 9, which is not valid"},
      {stall_cause::dead_route,
       numbered("output north", wire) + " of " + at("tile", row, "is off")},
      {stall_cause::idle_channel, receiver + " is idle"},
      {stall_cause::stopped, receiver + " has work, but is not enabled"}};
  rig.check(planted == 0 ? nullptr : &verdicts[planted]);
}

/// Two columns of an NPU, for states that the model cannot reach.
struct dump_rig {
  void put(std::size_t column, std::size_t row, std::size_t offset, std::uint32_t word) {
    all.at((((6 * column + row) << 20) + offset) / 4) = word;
  }
  [[nodiscard]] std::string report() const {
    return aie::stalls(aie::core_dump{bytes_of(all), aie::device_generation::aie2p}, aie::npu2{0})
        .text();
  }

  words all = words(std::size_t{12} << 18);
};

/// Host memory goes through two buffers of a mem tile, and back. Lock 4 counts the empty buffers,
/// and lock 5 the full ones. A test spoils a member, and then asks for the report.
struct ring_rig {
  std::string report() {
    std::vector<std::byte> host(2048);
    rig.model.map_host(0, host);
    shim.connect(aie::ports::south<3>, aie::ports::north<1>);
    mem.connect(aie::ports::south<1>, aie::ports::dma<0>);
    if (has_way_back)
      mem.connect(aie::ports::dma<2>, aie::ports::south<3>);
    shim.connect(aie::ports::north<3>, aie::ports::south<2>);
    if (has_mux)
      shim.feed_from_dma(aie::ports::south<3>);
    shim.drain_to_dma(aie::ports::south<2>);
    mem.lock(4).set(2);
    for (unsigned n = 0; n < 4; ++n)
      mem.write_descriptor(checked(6 + n), ring[n]);
    shim.write_descriptor(2, {.length = 1024});
    shim.write_descriptor(3, {.length = checked(output_bytes)});
    mem.s2mm(0).queue(6);
    if (starts_sender)
      mem.mm2s(2).queue(8);
    shim.mm2s(0).queue(2);
    shim.s2mm(0).queue(3);
    rig.model.run(3000);
    const std::vector<std::byte> saved = rig.save();
    return aie::stalls(aie::core_dump{saved, aie::npu2::generation}, rig.device).text();
  }

  design_rig<aie::npu2> rig{aie::npu2{0}, aie::model::npu2(0), 0};
  aie::noc_tile<tilehal::mock, aie::npu2> shim{rig.bus, rig.device,
                                               checked(tilehal::coord{rig.column, 0})};
  aie::mem_tile<tilehal::mock, aie::npu2> mem{rig.bus, rig.device,
                                              checked(tilehal::coord{rig.column, 1})};
  aie::npu2::mem_descriptor ring[4] = {
      {.length = 128, .acquire = {68, -1}, .release = {69, 1}, .next = 7},
      {.length = 128, .acquire = {68, -1}, .release = {69, 1}, .next = 6},
      {.length = 128, .acquire = {69, -1}, .release = {68, 1}, .next = 9},
      {.length = 128, .acquire = {69, -1}, .release = {68, 1}, .next = 8}};
  unsigned output_bytes = 1024;
  bool has_mux = true, has_way_back = true, starts_sender = true;
};

/// Checks that `text` has each of `parts`, in that order.
void check_says(const std::string& text, std::initializer_list<std::string_view> parts) {
  INFO(text);
  std::size_t from = 0;
  for (const std::string_view part : parts) {
    CAPTURE(part);
    from = text.find(part, from);
    CHECK(from != std::string::npos);
  }
}

}

TEST_CASE("stalls names each planted fault, and nothing in a design that has ended") {
  unsigned seed = 0;
  for (int round = 0; round < 3; ++round) {
    for (int planted = 0; planted < static_cast<int>(fault::count); ++planted) {
      CAPTURE(planted);
      CAPTURE(seed);
      check_npu(static_cast<fault>(planted), ++seed, round == 2);
    }
    for (unsigned planted = 0; planted < 6 && round < 2; ++planted) {
      CAPTURE(planted);
      check_aie1(planted, ++seed);
    }
  }
}

TEST_CASE("stalls reads no tile whose clock is gated") {
  design_rig rig{aie::npu2{0}, aie::model::npu2(0), 0};
  aie::model::array gated{aie::model::npu2(0)};
  tilehal::mock bus{rig.device};
  bus.attach(gated);
  CHECK(aie::stalls(bus, rig.device).notes.back() ==
        "40 tile(s) were left out, since their clock is gated or they read as all ones.");
}

TEST_CASE_FIXTURE(dump_rig, "stalls says what a core waits for, as far as registers show it") {
  put(1, 3, 0x3'0E00, 0x1A0);
  put(1, 3, 0x3'2004, 0x81);
  CHECK(report() == "Cause: tile (1,3) core waits for a lock of tile (0,3), at PC 0x1a0. Registers "
                    "do not show which lock a core wants.\n");
  put(1, 3, 0x3'2004, 0x8'0000);
  CHECK(report().starts_with("Cause: tile (1,3) core has stopped with Error_Halt"));
  put(1, 3, 0x3'2004, 0x401);       // it waits for its input stream
  put(1, 3, 0x3'F000, 0x8000'0001); // which MM2S 0 feeds
  put(1, 3, 0x3'F104, 0x8000'0000);
  CHECK(report().ends_with(
      "Cause: tile (1,3) MM2S 0 is idle: it was never started, or has ended.\n"));
  put(1, 3, 0x3'2038, 1); // and the core can start that channel itself
  CHECK(report().ends_with("Cause: these wait in a cycle, so none of them can go on.\n"));
  put(1, 3, 0x3'2004, 0x10'0000);
  CHECK(report().starts_with("Nothing is held up."));
  std::memset(&all[std::size_t{4} << 18], 0xFF, 1U << 20); // a tile that did not answer
  CHECK(report().starts_with("Nothing is held up."));
  put(1, 1, 0xC'0424, 2);
  CHECK(report().starts_with(
      "Cause: mem tile (1,1) lock 33 has an error: Lock_Overflow.\nNote: 1 tile"));
}

TEST_CASE_FIXTURE(dump_rig,
                  "stalls follows packets by their ids, and a lock into the next mem tile") {
  put(0, 2, 0x1'DF10, 0x8'0012);    // MM2S 0 waits for room, at descriptor 0
  put(0, 2, 0x1'D004, 0x4048'0000); // which sends packet id 9
  put(0, 2, 0x3'F104, 0xC000'0000); // input DMA 0 takes packets
  put(0, 2, 0x3'F214, 0x081F'0112); // id 8 goes to arbiter 2, select 1
  put(0, 2, 0x3'F014, 0xC000'0012); // which output south 0 serves
  put(0, 1, 0xB'0134, 0x8000'0000); // and a circuit takes it on to S2MM 0
  put(0, 1, 0xB'0000, 0x8000'000D);
  put(0, 1, 0xA'0660, 0x8'0006);    // which waits at descriptor 0
  put(0, 1, 0xA'001C, 0x8000'FE85); // for 2 of its east neighbour's lock 5
  put(1, 1, 0xA'0680, 0x0108'0012); // where MM2S 0 waits for room, at descriptor 1
  put(1, 1, 0xA'003C, 0x8145'0000); // which releases that lock
  CHECK(report().find("input DMA 0 of tile (0,2) has no route for packet id 9") !=
        std::string::npos);
  put(0, 2, 0x3'F214, 0x081E'0112); // and now so does id 9
  CHECK(
      report() ==
      "tile (0,2) MM2S 0 waits for room in mem tile (0,1) S2MM 0.\n"
      "  mem tile (0,1) S2MM 0 waits at descriptor 0 for lock 5 of mem tile (1,1) to reach 2; it "
      "is 0. It is released by mem tile (1,1) MM2S 0.\n"
      "  Cause: mem tile (1,1) MM2S 0 waits for room, but input DMA 0 of mem tile (1,1) is off.\n");
}

TEST_CASE_FIXTURE(ring_rig, "stalls says why a lock's releases do not help") {
  SUBCASE("the acquire has the wrong sign") {
    ring[0].acquire = ring[1].acquire = {68, 1};
    check_says(report(), {"for lock 4 to be 1; it is 2. No descriptor lowers it.\n",
                          "Hint: an acquire of 1 waits for exactly that count; -1 waits for"});
  }
  SUBCASE("the release has the wrong sign") {
    ring[0].acquire = {68, -3};
    ring[2].release = ring[3].release = {68, -1};
    check_says(report(), {"for lock 4 to reach 3; it is 2. No descriptor raises it.\n"});
  }
  SUBCASE("they go to another lock") {
    ring[2].release = ring[3].release = {70, 1};
    check_says(report(), {"No descriptor releases it.\n",
                          "Hint: lock 6 of mem tile (0,1) is 2, and no descriptor acquires it. It "
                          "is released by descriptors 8 and 9 of mem tile (0,1)"});
  }
  SUBCASE("another channel's acquire would lower it") {
    ring[0].acquire = {68, 1};
    ring[3].acquire = {68, -1};
    check_says(report(), {"to be 1; it is 2. It is lowered by mem tile (0,1) MM2S 2."});
  }
}

TEST_CASE_FIXTURE(ring_rig, "stalls gives the lengths along a chain that ends at an idle channel") {
  output_bytes = 2048;
  ring[1].length = 256;
  check_says(report(), {"Cause: shim (0,0) MM2S 0 is idle", "Hint: if it did run, a length",
                        "shim (0,0) S2MM 0 runs 2048;", "S2MM 0 runs 256, 128 in a loop;",
                        "shim (0,0) has descriptors of 1024 that no"});
}

TEST_CASE_FIXTURE(ring_rig, "stalls puts a cause before what may only follow from it") {
  SUBCASE("a channel was not started") {
    starts_sender = false;
    check_says(report(),
               {"Cause: mem tile (0,1) MM2S 2 is idle", "Possible cause: mem tile (0,1) S2MM 0",
                "as descriptors 8 and 9 would.",
                "Hint: this may just follow from the fault of mem tile (0,1) MM2S 2, if"});
  }
  SUBCASE("a chain leads to a descriptor that was not written") {
    ring[3].next = 12;
    check_says(report(),
               {"at descriptor 12: Error_BD_Invalid. That is the `next` of descriptor 9.\n",
                "Possible cause: mem tile (0,1) S2MM 0"});
  }
  SUBCASE("a chain leads into another channel's") {
    ring[3].next = 6;
    check_says(report(), {"Hint: mem tile (0,1) S2MM 0 and MM2S 2 both run descriptor",
                          "Their chain is also entered from descriptor 9."});
  }
  SUBCASE("the mux is not set") {
    has_mux = false;
    const std::string text = report();
    check_says(text, {"waits for data from shim (0,0) MM2S 0.", "Mux_Config"});
    CHECK(text.find("Mux_Config") == text.rfind("Mux_Config"));
  }
  SUBCASE("a connection is missing") {
    has_way_back = false;
    check_says(report(), {"Note: a sender and a receiver both have a dead route"});
  }
}

TEST_CASE_FIXTURE(ring_rig, "stalls leads with a token that could not arrive") {
  SUBCASE("it has no route") {
    shim.s2mm(0).set_controller_id(9);
    CHECK(report().starts_with("Possible cause: shim (0,0) S2MM 0 has controller id 9, but"));
  }
  SUBCASE("no channel has the route's id") {
    shim.route_tokens(9);
    CHECK(report().starts_with("Nothing is held up.\nNote: shim (0,0) has a route for tokens with "
                               "id 9, but none of its channels has that controller id"));
  }
  SUBCASE("it can arrive") {
    shim.route_tokens(9);
    shim.s2mm(0).set_controller_id(9);
    CHECK(report().starts_with("Nothing is held up.\nNote: every channel with work loops"));
  }
}

TEST_CASE_FIXTURE(dump_rig, "stalls tells an empty array, a busy core and a waiting loop apart") {
  check_says(report(), {"Note: no channel, descriptor, route or core is set up"});
  put(1, 3, 0x3'2004, 1);
  check_says(report(), {"Note: 1 core(s) are enabled and show no stall"});
  CHECK(report().find("is set up") == std::string::npos);

  put(1, 3, 0x1'DF10, 0x0508'0006); // MM2S 0 waits for the lock of descriptor 5
  put(1, 3, 0x1'D0B4, 0x0200'1FE3); // which takes 1 from lock 3
  put(1, 3, 0x1'DF00, 0x8'0012);    // S2MM 0 waits for data, at descriptor 0
  put(1, 3, 0x1'D014, 0x0604'4000); // which follows itself, and adds 1 to lock 2
  put(1, 3, 0x1'F020, 1);           // as it has done once
  put(1, 3, 0x3'F004, 0x8000'0005); // its route comes from the idle MM2S 0 of the tile below
  put(1, 3, 0x3'F114, 0x8000'0000);
  put(1, 2, 0x3'F034, 0x8000'0001);
  put(1, 2, 0x3'F104, 0x8000'0000);
  check_says(report(), {"Cause: tile (1,3) core is enabled",
                        "Hint: lock 2, which tile (1,3) S2MM 0 releases, is 1",
                        "Possible cause: tile (1,2) MM2S 0 is idle", "Hint: this is normal if"});
  put(1, 3, 0x3'2004, 0); // lock 2 is still meant for the core, and so is no stray release
  CHECK(report().find("by mistake") == std::string::npos);
}
