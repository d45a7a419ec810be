// What the engine sends to each chip: its waits, its words and their cost.

#include "rig.hpp"

#include <doctest/doctest.h>

#include <algorithm>

using namespace on_model;
using tensix::blackhole_a0;
using tensix::wormhole_b0;

TYPE_TO_STRING(wormhole_b0);
TYPE_TO_STRING(blackhole_a0);

namespace {

/// A call, with what comes before and after it in a kernel.
struct scene {
  const char* name;
  void (*before)();
  void (*call)();
  void (*after)() = [] {};

  /// Returns the number of waits in the call.
  template <class Chip> int play(int lost_wait) const {
    rig_for<Chip> r;
    before();
    r.bus.waits = 0;
    r.bus.lost_wait = lost_wait;
    call();
    const int waits = r.bus.waits;
    r.bus.lost_wait = -1;

    // Between two calls, the reader and writer cores may touch the buffers.
    std::uint8_t bytes[8192] = {};
    for (const std::uint32_t address : {0x20000U, 0x30000U})
      r.tile.coprocessor.write_l1(address, bytes, sizeof bytes);
    for (const std::uint32_t address : {0xC0000U, 0xD0000U})
      r.tile.coprocessor.read_l1(address, bytes, sizeof bytes);
    after();
    return waits;
  }
};

/// The init is part of the call, since it records the waits of each tile.
template <data_format Format, std::uint32_t Block> void tilize_after_math() {
  cb_configure(in, {0x20000, tilehal::tile_bytes(Format), Block, Format});
  cb_configure(out, {0xC0000, tilehal::tile_bytes(Format), Block, Format});
  cb_push_back(in, Block);
  tile_regs_release();
  tilize_init(in, Block, out);
  tilize_block(in, Block, out);
}

const tensix::model::chip& facts_of(wormhole_b0) { return tensix::model::wormhole_b0; }
const tensix::model::chip& facts_of(blackhole_a0) { return tensix::model::blackhole_a0; }

template <class Chip> tensix::model::cost cost_of_16_tiles() {
  rig_for<Chip> r;
  cb_configure(in, {0x20000, 2048, 16, Float16_b});
  cb_configure(out, {0xC0000, 2048, 16, Float16_b});
  cb_push_back(in, 16);
  tilize_init(in, 16, out);
  const auto before = r.tile.coprocessor.cost();
  r.bus.stores = 0;
  tilize_block(in, 16, out);
  const auto spent = r.tile.coprocessor.cost() - before;
  CHECK(spent.stores == r.bus.stores);
  return spent;
}

}

TEST_CASE_TEMPLATE("losing any one wait is caught by the model", Chip, wormhole_b0, blackhole_a0) {
  const scene scenes[] = {
      {"tilize", after_sum, tilize_after_math<Float16_b, 17>},
      {"tilize to Dst", after_sum, tilize_after_math<Float32, 9>},
      {"tilize by adding", after_sum, tilize_after_math<UInt8, 2>},
      {"acquire", [] { compute_kernel_hw_startup(in32, out32); }, [] { tile_regs_acquire(); },
       [] { copy_tile(in32, 0, 0); }},
      {"copy", [] { start_copy(in, out); }, [] { copy_tile(in, 1, 0); }},
      {"copy to Dst", [] { start_copy(in32, out32); }, [] { copy_tile(in32, 1, 1); }},
      {"transpose",
       [] {
         start_copy(in32, out32);
         transpose_wh_init_short(in32);
       },
       [] { transpose_wh_tile(in32, 1, 0); }},
      {"transpose in Dst",
       [] {
         cb_configure(in32, {0x30000, 4096, 2, Int32});
         cb_configure(out32, {0xD0000, 4096, 2, Int32});
         cb_push_back(in32, 2);
         transpose_wh_init(in32, out32);
         tile_regs_acquire();
       },
       [] { transpose_wh_tile(in32, 1, 0); }},
      {"untilize a block", [] { untilize_init(in, out); }, [] { untilize_block(in, 2, out); }},
      {"reduce", start_sum, sum},
      {"pack", after_sum, [] { pack_tile(0, out); }},
      {"untilize", after_sum,
       [] {
         pack_untilize_dst_init_short<1>(out, 1, 2);
         pack_untilize_dst<1>(out, 1, 0, 1, 2);
       }},
  };
  for (const scene& each : scenes) {
    const int waits = each.play<Chip>(-1);
    CHECK(waits > 0);
    for (int lost = 0; lost < waits; ++lost) {
      INFO(doctest::String{each.name}, ", wait ", lost, " of ", waits);
      CHECK_THROWS_WITH(each.play<Chip>(lost), doctest::Contains("Tensix model"));
    }
  }
}

TEST_CASE("a tile in a block of 16 takes at most one store, and keeps all four packers busy") {
  const auto cost = cost_of_16_tiles<wormhole_b0>();
  CHECK(cost.stores <= 16);
  CHECK(cost.instructions <= 16 * 18);
  CHECK(cost.cycles >= 16 * 40);
  CHECK(cost.cycles <= 16 * 50);
  CHECK(cost_of_16_tiles<blackhole_a0>().stores <= 16);
}

TEST_CASE_TEMPLATE("the first init zeroes what other software may have set", Chip, wormhole_b0,
                   blackhole_a0) {
  rig_for<Chip> r;
  tilize_init(in, 1, out);
  for (const unsigned index : facts_of(Chip{}).word.only_zero)
    CHECK_MESSAGE(r.bus.words.contains(index), "cfg ", index);
  for (const unsigned index : facts_of(Chip{}).thread_register.only_zero)
    CHECK_MESSAGE(std::ranges::count(r.bus.pushes, 0xB200'0000 + (index << 16)) == 1, index);
}

TEST_CASE_FIXTURE(rig, "an engine with one path stores the same words, and refuses other formats") {
  const auto stores_of_a_kernel = [this] {
    bus.pushes.clear();
    bus.words.clear();
    cb_configure(in32, {0x30000, 4096, 2, Float32});
    cb_configure(out, {0xC0000, 2048, 2, Float16_b});
    cb_push_back(in32, 2);
    tilize_init(in32, 2, out);
    tilize_block(in32, 2, out);
    return std::pair{bus.pushes, bus.words};
  };
  const auto general = stores_of_a_kernel();
  tensix::engine<watched_bus, tensix::wormhole_b0{}, tensix::path_for(Float32, Float16_b)> narrow{
      bus};
  const scoped_engine inner{narrow};
  CHECK(stores_of_a_kernel() == general);
  cb_configure(out32, {0xD0000, 4096, 2, Float32});
  CHECK_THROWS_WITH(tilize_init(in32, 2, out32),
                    doctest::Contains("from Float32 it gives Float16_b"));
}

TEST_CASE_FIXTURE(rig, "on Wormhole, a block unpacked to Dst ends with an unpack to SrcA") {
  tilize_init(in32, 2, out32);
  bus.pushes.clear();
  tilize_block(in32, 2, out32);
  CHECK(std::ranges::count(bus.pushes, 0x42000081) == 1); // it hands nothing over
  constexpr auto bank = tensix::wormhole_b0::op.unpacr_nop;
  CHECK_NOTHROW(engine.core().thread.write(bank.action = bank.action.hand_over));
}
