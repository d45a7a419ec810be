// The engine on the model: its results and its refusals.

#include "rig.hpp"

#include <doctest/doctest.h>

#include <cstdint>
#include <vector>

using namespace on_model;

static_assert(dst_engine<tensix::engine<tilehal::mock, tensix::wormhole_b0{}>>);
static_assert(untilize_engine<tensix::engine<tilehal::mock, tensix::wormhole_b0{}>>);
static_assert(dst_engine<tensix::engine<tilehal::mock, tensix::blackhole_a0{}>>);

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

TEST_CASE_FIXTURE(rig, "an init or an uninit leaves the coprocessor idle") {
  tilize_init(in, 2, out);
  CHECK_NOTHROW(tile.coprocessor.require_idle());
  tilize_uninit(in, out);
  CHECK_NOTHROW(tile.coprocessor.require_idle());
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
  cb_configure(5, {0x60000, 320, 1, Bfp2_b});
  CHECK_REFUSED(tilize_uninit_with_dt(in, 5, out), "new_icb: the engine cannot turn Bfp2_b");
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
  CHECK_REFUSED(pack_untilize_dst<1>(out32, 1, 33), "end of ocb) = 33 is outside 0..32");
  CHECK_REFUSED(pack_untilize_dst<1>(out32, 1, 0, 16, 3), "three faces");
  tile_regs_release();
  CHECK_REFUSED(pack_tile(0, out32), "tile_regs_acquire comes first");
}

TEST_CASE_FIXTURE(rig, "a tile is not read under the init of another call") {
  transpose_wh_init(in, out);
  tile_regs_acquire();
  CHECK_REFUSED(copy_tile(in, 0, 0), "a transpose or an untilize is set up");
  untilize_init_short(in);
  CHECK_REFUSED(transpose_wh_tile(in, 0, 0), "no transpose_wh_init is in force");
  CHECK_REFUSED(untilize_block(in, 1, out), "tile_regs_release comes first");
  untilize_uninit(in);

  cb_configure(3, {0x40000, 2048, 1, UInt16});
  pack_reconfig_data_format(3);
  copy_tile(in, 0, 0);
  CHECK_REFUSED(pack_tile(0, 3), "cannot turn Float16_b into UInt16");
  cb_set_faces(in, 4, 2);
  CHECK_REFUSED(copy_tile(in, 0, 0), "smaller than 32 by 32");
  tile_regs_release();

  pack_untilize_init<9>(in32, out32);
  CHECK_REFUSED(pack_untilize_block<9>(in32, 1, out32), "Dst holds) = 9 is outside 1..8");
}

TEST_CASE_FIXTURE(rig_for<tensix::blackhole_a0>, "rows that Blackhole would pad are refused") {
  start_copy(in, out);
  copy_tile(in, 0, 0);
  copy_tile(in, 1, 1);
  pack_untilize_dst_init_short<1>(out);
  CHECK_REFUSED((pack_untilize_dst<1, 2, false, true, 8>(out)), "would write zeros past the rows");
  CHECK_REFUSED((pack_untilize_dst<1, 2, false, true, 24>(out)), "would write zeros past the rows");
  CHECK_REFUSED((pack_untilize_dst<1, 1, false, true, 8>(out, 1, 0, 1, 2)), "would write zeros");
  CHECK_NOTHROW(pack_untilize_dst<2, 4, false, true, 8>(out));
  CHECK_NOTHROW(pack_untilize_dst<1, 1, false, true, 8>(out));
  tile_regs_release();

  cb_configure(3, {0x40000, 2048, 2, Float16});
  start_copy(in32, 3);
  copy_tile(in32, 0, 0);
  pack_untilize_dst_init_short<1>(3);
  CHECK_REFUSED((pack_untilize_dst<1, 2, false, true, 16>(3)), "would write zeros past the rows");
  CHECK_NOTHROW(pack_untilize_dst<1, 2>(3));
}
