// The engine on the model: its words, its waits and its refusals.

#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <map>
#include <utility>
#include <vector>

using namespace ckernel;
using enum data_format;
namespace tensix = tilehal::tensix;

namespace {

constexpr std::uint64_t push_address = 0xFFE4'0000;
constexpr std::uint64_t drain_address = 0xFFE8'0004;
constexpr std::uint64_t config_address = 0xFFEF'0000;

/// Notes what is stored, and can lose one wait: a STALLWAIT, or the store or the load of a drain.
struct watched_bus {
  tilehal::mock& bus;
  std::vector<std::uint32_t> pushes = {};
  std::map<std::uint64_t, std::uint32_t> words = {};
  int stores = 0;
  int waits = 0;
  int lost_wait = -1;

  template <class T> T read(std::uint64_t address) {
    return address == drain_address && waits++ == lost_wait ? 0 : bus.read<T>(address);
  }

  template <class T> void write(std::uint64_t address, T value) {
    const bool is_wait =
        address == drain_address || (address == push_address && value >> 24 == 0xA2);
    if (is_wait && waits++ == lost_wait)
      return;
    ++stores;
    if (address == push_address)
      pushes.push_back(value);
    else if (address >= config_address)
      words[(address - config_address) / 4] = value;
    bus.write(address, value);
  }
};

constexpr std::uint32_t in = 0, scaler = 1, in32 = 2, out = 16, out32 = 17;

/// Inputs of two tiles each, all waiting, and outputs as large.
struct rig {
  tensix::mock_tile tile;
  watched_bus bus{tile.bus};
  tensix::engine<watched_bus> engine{bus};
  scoped_engine<tensix::engine<watched_bus>> bound{engine};

  rig() {
    cb_configure(in, {0x20000, 2048, 2, Float16_b});
    cb_configure(scaler, {0x10000, 2048, 2, Float16_b});
    cb_configure(in32, {0x30000, 4096, 2, Float32});
    cb_configure(out, {0xC0000, 2048, 2, Float16_b});
    cb_configure(out32, {0xD0000, 4096, 2, Float32});
    cb_push_back(in, 2);
    cb_push_back(in32, 2);
    cb_push_back(scaler, 1);
  }

  /// Does what the reader and writer cores may do between two calls.
  void touch_buffers() {
    std::uint8_t bytes[8192] = {};
    for (const std::uint32_t address : {0x20000U, 0x30000U})
      tile.coprocessor.write_l1(address, bytes, sizeof bytes);
    for (const std::uint32_t address : {0xC0000U, 0xD0000U})
      tile.coprocessor.read_l1(address, bytes, sizeof bytes);
  }
};

void start_sum() {
  tilizeA_B_reduce_init(in, scaler, 1, out, 2);
  tile_regs_acquire();
  unpack_tilizeA_B_block(in, scaler, 1, 0, 2);
}

void sum() { reduce_tile_math<PoolType::SUM>(0, 2); }

void after_sum() {
  start_sum();
  sum();
}

void start_copy(std::uint32_t input, std::uint32_t output) {
  compute_kernel_hw_startup(input, output);
  tile_regs_acquire();
}

/// A call, with what comes before and after it in a kernel.
struct scene {
  const char* name;
  void (*before)();
  void (*call)();
  void (*after)() = [] {};

  /// Gives the number of waits in the call.
  int play(int lost_wait) const {
    rig r;
    before();
    r.bus.waits = 0;
    r.bus.lost_wait = lost_wait;
    call();
    const int waits = r.bus.waits;
    r.bus.lost_wait = -1;
    r.touch_buffers();
    after();
    return waits;
  }
};

}

static_assert(dst_engine<tensix::engine<tilehal::mock>>);

TEST_CASE("losing any one wait is caught by the model") {
  const scene scenes[] = {
      {"init", after_sum, [] { tilize_init(in, 2, out); }},
      {"tilize", [] { tilize_init(in, 2, out); }, [] { tilize_block(in, 2, out); }},
      {"tilize to Dst", [] { tilize_init(in32, 2, out32); }, [] { tilize_block(in32, 2, out32); }},
      {"acquire", [] { compute_kernel_hw_startup(in32, out32); }, tile_regs_acquire,
       [] { copy_tile(in32, 0, 0); }},
      {"copy", [] { start_copy(in, out); }, [] { copy_tile(in, 1, 0); }},
      {"copy to Dst", [] { start_copy(in32, out32); }, [] { copy_tile(in32, 1, 1); }},
      {"reduce", start_sum, sum},
      {"pack", after_sum, [] { pack_tile(0, out); }},
      {"untilize", after_sum,
       [] {
         pack_untilize_dst_init_short<1>(out, 2, 2);
         pack_untilize_dst<1>(out, 1, 0, 2, 2);
       }},
  };
  for (const scene& each : scenes) {
    const int waits = each.play(-1);
    CHECK(waits > 0);
    for (int lost = 0; lost < waits; ++lost) {
      INFO(doctest::String{each.name}, ", wait ", lost);
      CHECK_THROWS_WITH(each.play(lost), doctest::Contains("Tensix model"));
    }
  }
}

TEST_CASE_FIXTURE(rig, "Float16_b takes the words that ran on the simulator, and few stores") {
  tilize_init(in, 1, out);
  CHECK(bus.stores <= 35);
  bus.stores = 0;
  bus.pushes.clear();
  tilize_block(in, 1, out);
  CHECK(bus.stores <= 21);
  CHECK(bus.pushes == std::vector<std::uint32_t>{
                          0xA2FFA000, 0x5420000F, 0x42088081, 0x420880C1, 0x12002000, 0x12102008,
                          0x12202010, 0x12302018, 0x12402020, 0x12502028, 0x12602030, 0x12702038,
                          0x3740000F, 0xA2020080, 0x41000100, 0x41008100, 0x41000100, 0x41010101});
  CHECK(bus.words ==
        std::map<std::uint64_t, std::uint32_t>{
            {1, 0x0AAA0000}, {2, 0},       {8, 0x400000}, {9, 0x200},    {14, 0},
            {20, 0xFFFF},    {24, 0x1000}, {25, 0x1000},  {26, 0x1000},  {27, 0x1000},
            {41, 0x100},     {45, 0x400},  {52, 0x15},    {53, 0x10001}, {56, 0},
            {57, 0xBFFF},    {58, 0x551},  {60, 0x40225}, {61, 1},       {64, 0x1FFF},
            {72, 0x40},      {74, 0x10},   {86, 0x551},   {98, 0x551},   {126, 0x551}});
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
  tensix::engine<watched_bus, tensix::path_for(Float32, Float16_b)> narrow{bus};
  const scoped_engine inner{narrow};
  CHECK(stores_of_a_kernel() == general);
  cb_configure(out32, {0xD0000, 4096, 2, Float32});
  CHECK_THROWS_WITH(tilize_init(in32, 2, out32),
                    doctest::Contains("from Float32 it gives Float16_b"));
}

TEST_CASE_FIXTURE(rig, "uninit restores the unpacker, and _with_dt changes its format") {
  compute_kernel_hw_startup(in, out);
  const auto plain = bus.words;
  tilize_init(in, 2, out);
  tilize_uninit(in, out);
  CHECK(bus.words == plain);
  CHECK(bus.words[60] == 0x25);
  CHECK(bus.words[74] == 256);

  tilize_init_short_with_dt(in, in32, 2, out32);
  CHECK(bus.words[52] == 0x10);
  tilize_uninit_with_dt(in32, in, out);
  CHECK(bus.words == plain);
}

TEST_CASE_FIXTURE(rig, "Float32 keeps every bit after a 16-bit format") {
  std::vector<std::uint32_t> rows(1024);
  std::vector<std::uint32_t> tiles(1024);
  for (std::uint32_t i = 0; i < 1024; ++i)
    rows[i] = 0x3F80'0001 + i;
  tile.coprocessor.write_l1(0x30000, rows.data(), 4096);
  tilize_init(in, 1, out);
  tilize_block(in, 1, out);
  tilize_init_short_with_dt(in, in32, 1, out32);
  tilize_block(in32, 1, out32);
  tile.coprocessor.read_l1(0xD0000, tiles.data(), 4096);
  int kept = 0;
  for (std::size_t i = 0; i < 1024; ++i)
    kept += tiles[tilehal::tiled_index(i / 32, i % 32)] == rows[i] ? 1 : 0;
  CHECK(kept == 1024);

  // The silicon workaround: the last unpack is a single row to SrcA, which is not handed over.
  std::erase_if(bus.pushes, [](std::uint32_t word) { return word >> 24 != 0x42; });
  CHECK(bus.pushes.back() == 0x42000081);
  constexpr auto bank = tensix::op.unpacr_nop;
  CHECK_NOTHROW(engine.core().thread.write(bank.action = bank.action.hand_over));
}

TEST_CASE_FIXTURE(rig, "tiles are packed in any order, and rows in parts") {
  std::vector<std::uint32_t> tiles(2048);
  std::vector<std::uint32_t> found(2048);
  for (std::uint32_t i = 0; i < 2048; ++i)
    tiles[tilehal::tiled_index(i / 64, i % 64)] = i;
  tile.coprocessor.write_l1(0x30000, tiles.data(), 8192);
  start_copy(in32, out32);
  copy_tile(in32, 0, 5);
  copy_tile(in32, 1, 6);

  pack_tile<true>(6, out32, 1);
  pack_tile<true>(5, out32, 0);
  tile.coprocessor.read_l1(0xD0000, found.data(), 8192);
  CHECK(found == tiles);

  pack_untilize_dest_init<1, 2>(out32);
  pack_untilize_dest<1, 2>(out32, 1, 1, 16, 4, 6);
  pack_untilize_dest<1, 2>(out32, 1, 0, 16, 4, 5);
  tile.coprocessor.read_l1(0xD0000, found.data(), 8192);
  for (std::uint32_t i = 0; i < 2048; i += 7)
    CHECK(found[i] == i);

  pack_untilize_dest<1>(out32, 2, 0, 16, 4, 5); // one above the other
  tile.coprocessor.read_l1(0xD0000, found.data(), 8192);
  for (std::uint32_t i = 0; i < 2048; i += 7)
    CHECK(found[i] == i / 32 % 32 * 64 + i / 1024 * 32 + i % 32);
}

TEST_CASE_FIXTURE(rig,
                  "tile_idx_b chooses the scaler, and the input may be popped before its math") {
  const std::vector<std::uint16_t> ones(1024, 0x3F80);
  const std::vector<std::uint16_t> twos(1024, 0x4000);
  tile.coprocessor.write_l1(0x20000, ones.data(), 2048);
  tile.coprocessor.write_l1(0x10800, twos.data(), 2048);
  cb_push_back(scaler, 1);
  tilizeA_B_reduce_init<false, true>(in, scaler, 1, out);
  tile_regs_acquire();
  unpack_tilizeA_B_block<false, true, false, true>(in, scaler, 1, 1);
  cb_pop_front(in, 1);
  reduce_tile_math<PoolType::SUM>(0);
  pack_tile(0, out);
  CHECK(tile.bus.read<std::uint32_t>(0xC0000) == 0x4280'4280); // 64.0, twice
}

#define CHECK_REFUSED(statement, text)                                                             \
  do {                                                                                             \
    const int before = bus.stores;                                                                 \
    CHECK_THROWS_WITH_AS(statement, doctest::Contains(text), tilehal::error);                      \
    CHECK(bus.stores == before);                                                                   \
  } while (false)

TEST_CASE_FIXTURE(rig, "bad buffers and formats are refused before any store") {
  CHECK_REFUSED(cb_configure(3, {0x20008, 2048, 1, Float16_b}), "a multiple of 16");
  CHECK_REFUSED(cb_configure(3, {0x16D810, 2048, 1, Float16_b}), "up to the end of memory");
  CHECK_REFUSED(cb_configure(3, {0x16E000, 2048, 1, Float16_b}), "cb_configure: address");
  CHECK_REFUSED(tilize_init(in, 2, in), "overlap");
  CHECK_REFUSED(tilize_init(in, 1024, out), "block = 1024 is outside 1..1023");
  CHECK_REFUSED(tilize_init(in32, 512, out32), "block = 512 is outside 1..511");
  CHECK_REFUSED(tilize_init(in, 1023, out), "both buffers hold) = 1023 is outside 1..2");

  cb_configure(3, {0x40000, 2048, 1, Float16});
  cb_configure(4, {0x50000, 1088, 1, Bfp8_b});
  CHECK_REFUSED(tilize_init(in, 1, 3),
                "from Float16_b it gives Float32, Float16_b, Bfp8_b, Bfp4_b");
  CHECK_REFUSED(tilize_init(4, 1, out), "from Bfp8_b it gives nothing");
  CHECK_REFUSED(tilize_uninit_with_dt(in, 4, out), "new_icb: the engine cannot turn Bfp8_b");
  CHECK_REFUSED(compute_kernel_hw_startup(in, 3), "cannot turn Float16_b into Float16");
  CHECK_REFUSED(tilizeA_B_reduce_init(3, scaler, 1, out), "cannot turn Float16 into Float16_b");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, in32, 1, out), "icb1_scaler: the engine cannot pair");

  tilize_init(in, 1, out);
  CHECK_REFUSED(tilize_block(in32, 1, out),
                "holds Float32, but the init in force is for Float16_b");
}

TEST_CASE_FIXTURE(rig, "bad reductions are refused before any store") {
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 1, 0), "no tilizeA_B_reduce_init is in force");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 17, out), "Dst holds) = 17 is outside 1..16");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 0, out), "= 0 is outside 1..16");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 1, out, 0), "num_faces = 0 is outside 1..4");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 1, out, 5), "num_faces = 5 is outside 1..4");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 1, out, 4, 0), "face_r_dim = 0 is outside 1..16");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 1, out, 4, 17), "face_r_dim = 17");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 1, in), "icb0 and ocb: the buffers overlap");
  CHECK_REFUSED(tilizeA_B_reduce_init(in, out, 1, out), "icb1_scaler and ocb: the buffers overlap");
  engine.set_options({.fp32_dest_acc = true});
  CHECK_REFUSED(tilizeA_B_reduce_init(in, scaler, 9, out), "= 9 is outside 1..8");
  engine.set_options({});

  tilizeA_B_reduce_init(in, scaler, 3, out);
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 3, 0), "icb0: the buffer holds less");
  tilizeA_B_reduce_init(in, scaler, 2, out, 2, 9);
  tile_regs_acquire();
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 3, 0, 2, 9), "block = 3 is outside 1..2");
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 2, 1, 2, 9), "tile_idx_b = 1 is outside 0..0");
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 2, 0, 4, 9), "num_faces (as in its init) = 4");
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 2, 0, 2, 8), "srca_face_r_dim (as in its init)");
  CHECK_REFUSED(unpack_tilizeA_B_block<false>(in, scaler, 2, 0, 2, 9), "the fill differs");
  CHECK_REFUSED(sum(), "it would wait for ever");
  CHECK_REFUSED(copy_tile(in, 0, 0), "a reduction is set up");

  unpack_tilizeA_B_block(in, scaler, 2, 0, 2, 9);
  CHECK_REFUSED(unpack_tilizeA_B_block(in, scaler, 2, 0, 2, 9), "still lacks its math");
  CHECK_REFUSED(reduce_tile_math<PoolType::MAX>(16, 2), "idst = 16 is outside 0..15");
  CHECK_REFUSED(reduce_tile_math<PoolType::MAX>(0), "num_faces (as in its init) = 4");
  cb_pop_front(in, 1);
  cb_push_back(in, 1);
  CHECK_REFUSED(sum(), "popped and filled again");
}

TEST_CASE_FIXTURE(rig, "a tile of Dst is not read in another format than it was written in") {
  start_copy(in, out);
  copy_tile(in, 0, 0);
  copy_tile_init(in32);
  CHECK_REFUSED(pack_tile(0, out), "pack_tile: the tile was written under another init");
  copy_tile(in32, 0, 1);
  pack_tile(1, out);
  pack_untilize_dest_init<2>(out);
  CHECK_REFUSED(pack_untilize_dest<2>(out, 1, 0, 1, 2), "written under another init");
  copy_tile_init(in);
  CHECK_REFUSED(pack_tile(0, out), "written under another init"); // the wide tile may lie over it
  tile_regs_release();

  engine.set_options({.fp32_dest_acc = true});
  after_sum();
  tilize_uninit(in, out);
  CHECK_REFUSED(pack_tile(0, out), "written under another init");
  copy_tile(in, 0, 0);
  tilizeA_B_reduce_init(in, scaler, 1, out, 2);
  unpack_tilizeA_B_block(in, scaler, 1, 0, 2);
  CHECK_REFUSED(sum(), "reduce_tile_math: the tile was written under another init");
  tile_regs_release();

  engine.set_options({});
  after_sum();
  tilize_uninit(in, out); // with 16 bits on both sides, the result can still be packed
  CHECK_NOTHROW(pack_tile(0, out));
}

TEST_CASE_FIXTURE(rig, "misuse of Dst is refused before any store") {
  CHECK_REFUSED(pack_tile(0, out), "no init is in force");
  CHECK_REFUSED(tile_regs_release(), "tile_regs_acquire comes first");
  tilize_init(in32, 1, out32);
  tile_regs_acquire();
  CHECK_REFUSED(tile_regs_acquire(), "it would wait for ever");
  CHECK_REFUSED(tilize_block(in32, 1, out32), "tile_regs_release comes first");
  CHECK_REFUSED(copy_tile(in32, 0, 0), "tilize_uninit comes first");
  tilize_uninit(in32, out32);
  CHECK_REFUSED(copy_tile(in32, 2, 0), "in_tile_index = 2 is outside 0..1");
  CHECK_REFUSED(copy_tile(in32, 0, 8), "dst_tile_index = 8 is outside 0..7");
  CHECK_REFUSED(copy_tile(in, 0, 0), "holds Float16_b, but the init in force is for Float32");
  CHECK_REFUSED(pack_tile(8, out32), "dst_tile_index = 8 is outside 0..7");
  CHECK_REFUSED(pack_tile(0, out), "holds Float16_b, but the init in force is for Float32");
  CHECK_REFUSED(pack_tile<true>(0, out32, 2), "output_tile_index = 2 is outside 0..1");
  CHECK_REFUSED(pack_untilize_dst<1>(out32), "its init is not in force");
  pack_untilize_dst_init_short<1>(out32);
  CHECK_REFUSED(pack_untilize_dst<9>(out32), "Dst holds) = 9 is outside 1..8");
  CHECK_REFUSED(pack_untilize_dst<3>(out32), "ocb holds) = 3 is outside 1..2");
  CHECK_REFUSED(pack_untilize_dst<1>(out32, 1, 1), "block_c_index = 1 is outside 0..0");
  CHECK_REFUSED(pack_untilize_dst<1>(out32, 1, 0, 16, 3), "three faces");
  tile_regs_release();
  CHECK_REFUSED(pack_tile(0, out32), "tile_regs_acquire comes first");
}
