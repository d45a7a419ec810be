// The vendor's rules. Each kernel here is right as it stands, and each fault leaves one call out.

#include "blackhole_kernel.hpp"
#include "wormhole_kernel.hpp"

#include <tilehal/ckernel/later_api.hpp>
#include <tilehal/tensix/kernel_test.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

using namespace ckernel;
using enum data_format;
using doctest::Contains;
using std::uint32_t;
using tilehal::tensix::blackhole_a0;
using tilehal::tensix::kernel_test;
using tilehal::tensix::wormhole_b0;

namespace {

constexpr uint32_t in = 0, scaler = 1, packed = 2, words = 3, flag = 4, out = 16, mid = 24;

std::string_view left_out;

/// Makes a call, unless its text is the one to leave out.
#define STEP(...) (left_out == #__VA_ARGS__ ? void() : __VA_ARGS__)

/// Has every buffer, with `depth` times the pages that the kernels need. The inputs have 8 tiles.
template <class Chip> kernel_test<Chip> test_with_depth(uint32_t depth) {
  const std::vector<std::uint16_t> ones(8192, 0x3F80);
  kernel_test<Chip> test;
  test.input(in, {2 * depth}, ones);
  test.input(scaler, {}, std::span{ones}.first(1024));
  test.input_as_tiles(packed, {2 * depth, Bfp8_b}, ones, 32);
  test.input(words, {4, Int32}, ones);
  test.input(flag, {1, Float16_b, 16}, std::span{ones}.first(8));
  test.scratch(mid, {2 * depth});
  test.output(out, {2 * depth});
  return test;
}

template <class Chip> std::string failure_of(kernel_test<Chip> test, void (*kernel)()) {
  try {
    test.run(kernel);
  } catch (const tilehal::error& failed) {
    return failed.what();
  }
  return "it passed";
}

/// The failure of a kernel that leaves nothing out.
doctest::String verdict(void (*kernel)()) {
  left_out = {};
  return failure_of(test_with_depth<blackhole_a0>(8), kernel).c_str();
}

struct fault {
  const char* call;
  const char* failure;
};

/// The kernel's verdict contains `text`, on both chips and however deep its buffers.
void check_verdicts(void (*kernel)(), const char* text) {
  for (const std::string& found : {failure_of(test_with_depth<wormhole_b0>(1), kernel),
                                   failure_of(test_with_depth<blackhole_a0>(8), kernel)})
    CHECK(doctest::String{found.c_str()} == Contains(text));
}

/// The kernel passes whole, and fails without each call.
void check_faults(void (*kernel)(), std::vector<fault> faults) {
  faults.push_back({"", "it passed"});
  for (const fault& each : faults) {
    INFO(doctest::String{each.call});
    left_out = each.call;
    check_verdicts(kernel, each.failure);
  }
}

void tilize_and_copy() {
  STEP(unary_op_init_common(in, mid));
  for (int strip = 0; strip < 2; ++strip) {
    STEP(tilize_init_short(in, 2, mid));
    STEP(cb_wait_front(in, 2));
    STEP(cb_reserve_back(mid, 2));
    tilize_block(in, 2, mid);
    cb_push_back(mid, 2);
    STEP(cb_pop_front(in, 2));
    STEP(tilize_uninit(in, mid));
    STEP(copy_tile_init(mid));
    STEP(cb_wait_front(mid, 2));
    STEP(tile_regs_acquire());
    copy_tile(mid, 0, 0);
    copy_tile(mid, 1, 1);
    STEP(tile_regs_commit());
    STEP(cb_reserve_back(out, 2));
    STEP(tile_regs_wait());
    pack_tile(0, out);
    pack_tile(1, out);
    STEP(tile_regs_release());
    cb_push_back(out, 2);
    cb_pop_front(mid, 2);
  }
}

/// Runs `work` on one tile of `from`, for one tile of `out`.
void one_tile(uint32_t from, auto work) {
  STEP(cb_wait_front(from, 1));
  STEP(cb_reserve_back(out, 1));
  work();
  STEP(cb_push_back(out, 1));
  cb_pop_front(from, 1);
}

void every_kind_in_turn() {
  STEP(compute_kernel_hw_startup(packed, out));
  STEP(untilize_init(packed));
  one_tile(packed, [] { untilize_block(packed, 1, out); });
  STEP(untilize_uninit(packed));

  STEP(reconfig_data_format_srca(packed, in));
  STEP(later_api::pack_untilize_init<1>(in, out));
  one_tile(in, [] { pack_untilize_block<1>(in, 1, out); });
  STEP(later_api::pack_untilize_uninit(out));

  STEP(fast_tilize_init(in, 1, out));
  one_tile(in, [] { fast_tilize_block(in, 1, out); });
  STEP(fast_tilize_uninit(in, out));

  STEP(transpose_wh_init_short(in));
  STEP(later_api::pack_untilize_dest_init<1>(out));
  one_tile(in, [] {
    STEP(acquire_dst());
    transpose_wh_tile(in, 0, 0);
    later_api::pack_untilize_dest<1>(out);
    STEP(release_dst());
  });
}

void pool_and_copy() {
  STEP(tilizeA_B_reduce_init(in, scaler, 2, out, 2, 4));
  STEP(pack_untilize_dst_init_short<2>(out, 1, 2));
  STEP(cb_wait_front(scaler, 1));
  one_tile(in, [] {
    tile_regs_acquire();
    unpack_tilizeA_B_block(in, scaler, 2, 0, 2, 4);
    reduce_tile_math<PoolType::MAX>(0, 2);
    STEP(reduce_tile_math<PoolType::MAX>(1, 2));
    STEP(tile_regs_wait()); // in the order of the vendor's pools
    STEP(tile_regs_commit());
    pack_untilize_dst<2>(out, 1, 0, 1, 2);
    tile_regs_release();
  });
  STEP(pack_untilize_uninit(out));
  STEP(unpack_tilizeA_B_uninit(in));
  copy_tile_init(in);
  one_tile(in, [] {
    acquire_dst();
    copy_tile(in, 0, 0);
    pack_tile(0, out);
    release_dst();
  });
}

/// Leaves a kernel with Dst acquired, and with two tiles of `in` and of `out` at hand.
void start_copies() {
  unary_op_init_common(in, out);
  cb_wait_front(in, 2);
  cb_reserve_back(out, 2);
  tile_regs_acquire();
}

/// Tilizes strips of two tiles to `to`, and pushes and pops so many pages for each.
void tilize_strips(uint32_t pushes, uint32_t pops, uint32_t to = out, int strips = 4) {
  tilize_init(in, 2, to);
  for (; strips != 0; --strips) {
    cb_wait_front(in, 2);
    cb_reserve_back(to, 2);
    tilize_block(in, 2, to);
    if (pushes != 0)
      cb_push_back(to, pushes);
    cb_pop_front(in, pops);
  }
  tilize_uninit(in, to);
}

/// Copies the first two tiles of `from` to `out`, and pops so many.
void copy_pair(uint32_t from, uint32_t pops) {
  copy_tile_init(from);
  cb_wait_front(from, 2);
  cb_reserve_back(out, 2);
  acquire_dst();
  for (const uint32_t tile : {0U, 1U}) {
    copy_tile(from, tile, tile);
    pack_tile(tile, out);
  }
  release_dst();
  cb_push_back(out, 2);
  cb_pop_front(from, pops);
}

/// Untilizes `tiles` tiles, into pages that are rows, and pushes `rows` rows of each.
void untilize_to_rows(int tiles, uint32_t rows) {
  pack_untilize_init<1>(in, out);
  for (; tiles != 0; --tiles) {
    cb_wait_front(in, 1);
    cb_reserve_back(out, 32);
    pack_untilize_block<1>(in, 1, out);
    cb_push_back(out, rows);
    cb_pop_front(in, 1);
  }
}

}

TEST_CASE("each call that a tilize and a copy need is missed") {
  check_faults(
      tilize_and_copy,
      {{"unary_op_init_common(in, mid)", "tilize_block: nothing has started the hardware up"},
       {"tilize_init_short(in, 2, mid)", "tilize_block: no init for it has followed unary_op"},
       {"cb_wait_front(in, 2)", "tilize_block: it reads the first 2 pages of buffer 0, but none"},
       {"cb_reserve_back(mid, 2)", "tilize_block: it writes the first 2 pages of buffer 24"},
       {"cb_pop_front(in, 2)", "tilize_block: what it read from buffer 0 is never popped"},
       {"tilize_uninit(in, mid)", "copy_tile: the unpacker is still in the mode of tilize_init_s"},
       {"copy_tile_init(mid)", "copy_tile: no init for it has followed tilize_uninit"},
       {"cb_wait_front(mid, 2)", "copy_tile: it reads the first 1 page of buffer 24"},
       {"tile_regs_acquire()", "copy_tile: Dst has not been acquired"},
       {"tile_regs_commit()", "tile_regs_release: no tile_regs_commit has followed"},
       {"cb_reserve_back(out, 2)", "pack_tile: it writes the first 1 page of buffer 16"},
       {"tile_regs_wait()", "pack_tile: no tile_regs_wait has followed"},
       {"tile_regs_release()", "tilize_block: it takes Dst by itself, but Dst is still held"}});
}

TEST_CASE("each call that the later untilizes, tilize and transpose need is missed") {
  check_faults(
      every_kind_in_turn,
      {{"compute_kernel_hw_startup(packed, out)", "untilize_block: nothing has started"},
       {"untilize_init(packed)", "untilize_block: no init for it has followed compute_kernel_hw"},
       {"cb_wait_front(from, 1)", "untilize_block: it reads the first 1 page of buffer 2"},
       {"cb_reserve_back(out, 1)", "untilize_block: it writes the first 1 page of buffer 16"},
       {"cb_push_back(out, 1)", "pack_untilize_block: it overwrites what untilize_block"},
       {"untilize_uninit(packed)", "pack_untilize_block: the unpacker is still in the mode of unt"},
       {"reconfig_data_format_srca(packed, in)", "set the unpacker to Bfp8_b"},
       {"later_api::pack_untilize_init<1>(in, out)", "Call pack_untilize_init_short (pack_unt"},
       {"later_api::pack_untilize_uninit(out)", "fast_tilize_block: the packer still writes rows"},
       {"fast_tilize_init(in, 1, out)", "fast_tilize_block: no init for it"},
       {"fast_tilize_uninit(in, out)", "Call fast_tilize_uninit, and then transpose_wh_init_short"},
       {"transpose_wh_init_short(in)", "transpose_wh_tile: no init for it"},
       {"later_api::pack_untilize_dest_init<1>(out)", "Call pack_untilize_dest_init after it"},
       {"acquire_dst()", "transpose_wh_tile: Dst has not been acquired"},
       {"release_dst()", "acquire_dst: the kernel ends with Dst still held"}});
}

TEST_CASE("each call that a pool needs is missed") {
  check_faults(
      pool_and_copy,
      {{"tilizeA_B_reduce_init(in, scaler, 2, out, 2, 4)", "A_B_block: nothing has started"},
       {"pack_untilize_dst_init_short<2>(out, 1, 2)", "Call pack_untilize_dst_init_short after it"},
       {"cb_wait_front(scaler, 1)", "A_B_block: it reads the first 1 page of buffer 1"},
       {"cb_wait_front(from, 1)", "A_B_block: it reads the first 1 page of buffer 0"},
       {"cb_reserve_back(out, 1)", "pack_untilize_dst: it writes the first 1 page of buffer 16"},
       {"reduce_tile_math<PoolType::MAX>(1, 2)", "the math never took 1 of the tiles"},
       {"tile_regs_wait()", "pack_untilize_dst: no tile_regs_wait"},
       {"tile_regs_commit()", "tile_regs_release: no tile_regs_commit"},
       {"pack_untilize_uninit(out)", "pack_tile: the packer still writes rows"},
       {"unpack_tilizeA_B_uninit(in)", "still in the mode of tilizeA_B_reduce_init"}});
}

TEST_CASE("a failure gives the call's line, the earlier call's, a cure and what a card would do") {
  constexpr int line = __LINE__;
  const doctest::String found = verdict([] {
    tilize_init(in, 1, out);
    tile_regs_acquire();
    copy_tile(in, 0, 0);
  });
  const std::string expected =
      "rules_test.cpp:" + std::to_string(line + 4) +
      ": copy_tile: the unpacker is still in the mode of tilize_init at rules_test.cpp:" +
      std::to_string(line + 2) +
      ". Call tilize_uninit, and then copy_tile_init. On a card, it would gather the datums from "
      "the wrong addresses";
  CHECK(found == expected.c_str());
  CHECK(verdict([] { cb_wait_front(in, 99); }) == Contains("rules_test.cpp:"));
}

/// Checks that the statements, as a kernel, give a failure that contains `text`.
#define CHECK_VERDICT(text, ...) CHECK(verdict([] { __VA_ARGS__; }) == Contains(text))

// clang-format off
TEST_CASE("Dst is used in order, and holds only its share") {
  CHECK_VERDICT("it passed", start_copies());
  CHECK_VERDICT("it passed", start_copies(); transpose_wh_init(in, out));
  CHECK_VERDICT("it passed", start_copies(); copy_tile(in, 0, 7); tile_regs_wait(); release_dst());
  CHECK_VERDICT("needs 9 tiles of Dst, which holds 8", start_copies(); copy_tile(in, 0, 8));
  CHECK_VERDICT("needs 9 tiles", start_copies(); tile_regs_wait(); pack_tile(8, out));
  CHECK_VERDICT("needs 9 tiles", pack_untilize_init<9>(in, out); pack_untilize_block<9>(in, 1, out));
  CHECK_VERDICT("needs 9 tiles", untilize_init(in, out); untilize_block<9>(in, 9, out));
  CHECK_VERDICT("holds 4 with", unary_op_init_common(words, words); acquire_dst(); copy_tile(words, 0, 4));
  CHECK_VERDICT("is still held", start_copies(); tile_regs_acquire());
  CHECK_VERDICT("has handed Dst to the packer", start_copies(); tile_regs_commit(); copy_tile(in, 0, 0));
  CHECK_VERDICT("handed Dst over already", start_copies(); tile_regs_commit(); tile_regs_commit());
  CHECK_VERDICT("no tile_regs_wait", start_copies(); tile_regs_commit(); tile_regs_release());
  CHECK_VERDICT("gave Dst back", start_copies(); tile_regs_wait(); release_dst(); pack_tile(0, out));
  CHECK_VERDICT("a full init resets Dst", start_copies(); copy_tile(in, 0, 0); transpose_wh_init(in, out));
  CHECK_VERDICT("tile 0 of Dst is packed by", start_copies(); tile_regs_wait(); copy_tile(in, 0, 0);
                pack_tile(0, out); copy_tile(in, 1, 0));
  CHECK_VERDICT("that push waits for this math", start_copies(); tile_regs_wait(); copy_tile(in, 0, 0);
                cb_reserve_back(mid, 1); pack_tile(0, mid); cb_push_back(mid, 1);
                cb_wait_front(mid, 1); copy_tile(mid, 0, 1));

  auto accumulating = test_with_depth<wormhole_b0>(1);
  accumulating.options.fp32_dest_acc = true;
  CHECK_THROWS_WITH(accumulating.run([] { start_copies(); copy_tile(in, 0, 4); }), Contains("holds 4"));
}

TEST_CASE("an operation has the formats and the shape of its init") {
  CHECK_VERDICT("did nothing, as its old buffer has the new format", start_copies();
                copy_tile_to_dst_init_short_with_dt(packed, packed); copy_tile(packed, 0, 0));
  CHECK_VERDICT("set the packer to Float16_b", start_copies(); tile_regs_wait(); pack_tile(0, packed));
  CHECK_VERDICT("it passed", start_copies(); pack_reconfig_data_format(packed); later_api::pack_untilize_uninit(out);
                copy_tile(in, 0, 0); tile_regs_wait(); pack_tile(0, out); release_dst(); cb_push_back(out, 1));
  CHECK_VERDICT("set the unpacker to Bfp8_b", compute_kernel_hw_startup(packed, out);
                later_api::tilize_init(in, 1, out); later_api::tilize_block(in, 1, out));
  CHECK_VERDICT("Call reconfig_data_format_srcb(1)", compute_kernel_hw_startup(in, packed, out);
                later_api::tilizeA_B_reduce_init(in, scaler, 1); unpack_tilizeA_B_block(in, scaler, 1, 0));
  CHECK_VERDICT("not set up to reduce since unary_op", start_copies(); llk_unpack_tilizeA_B_init<true>(in, scaler, 1);
                reduce_tile_math<PoolType::MAX>(0));
  CHECK_VERDICT("its block is 1 tiles, but", tilize_init(in, 2, out); tilize_block(in, 1, out));
  CHECK_VERDICT("worked its strides out for Float16_b", tilize_init(in, 1, out);
                reconfig_data_format_srca(words); tilize_block(words, 1, out));
  CHECK_VERDICT("it packs 1 of 1 tiles", pack_untilize_init<2>(in, out); pack_untilize_block<1>(in, 1, out));
  CHECK_VERDICT("it packs 2 of 2 tiles", start_copies(); pack_untilize_dst_init_short<1>(out, 1, 2);
                pack_untilize_dst<2>(out, 1, 0, 1, 2));
  CHECK_VERDICT("no init for it has followed tilize_uninit", transpose_wh_init(in, out);
                tilize_uninit(in, out); transpose_wh_tile(in, 0, 0));
  CHECK_VERDICT("it comes after copy_tile", start_copies(); copy_tile(in, 0, 0); compute_kernel_hw_startup(in, out));
}

TEST_CASE("only pages that were waited for or reserved are touched") {
  CHECK_VERDICT("left 1 waited for", unary_op_init_common(in, out); cb_wait_front(in, 1); cb_wait_front(in, 1);
                acquire_dst(); copy_tile(in, 1, 0));
  CHECK_VERDICT("but cb_pop_front at", start_copies(); cb_pop_front(in, 2); copy_tile(in, 0, 0));
  CHECK_VERDICT("it pops the first 3 pages", start_copies(); cb_pop_front(in, 3));
  CHECK_VERDICT("it pops the first 1 page", cb_pop_front(in, 1));
  CHECK_VERDICT("it pushes the first 3 pages", start_copies(); cb_push_back(out, 3));
  CHECK_VERDICT("it writes the first 3 pages", start_copies(); tile_regs_wait(); pack_tile<true>(0, out, 2));
  CHECK_VERDICT("it reads the first 1 page", static_cast<void>(read_tile_value(in, 0, 0)));
  CHECK_VERDICT("is never pushed", start_copies(); copy_tile(in, 0, 0); tile_regs_wait(); pack_tile(0, out);
                release_dst());

  auto blocks = test_with_depth<wormhole_b0>(1);
  blocks.output(out, {1, Float16_b, 4096});
  CHECK_THROWS_WITH(blocks.run([] { tilize_init(in, 2, out); cb_wait_front(in, 2); tilize_block(in, 2, out); }),
                    Contains("Make each page one tile"));
  blocks.input(in, {2, Float16_b, 4096}, std::vector<std::uint16_t>(4096));
  CHECK_THROWS_WITH(blocks.run([] { unary_op_init_common(in, out); acquire_dst(); copy_tile(in, 1, 0); }),
                    Contains("Make each page one tile"));
}

/// Checks that the statements give a verdict that contains `text`, with tight buffers and with deep ones.
#define CHECK_AT_ANY_DEPTH(text, ...) check_verdicts([] { __VA_ARGS__; }, text)

TEST_CASE("a push of too few pages is blamed") {
  CHECK_AT_ANY_DEPTH("cb_push_back: it pushes 1 page of buffer 16, and leaves 1 that tilize_block at", tilize_strips(1, 2));
  CHECK_AT_ANY_DEPTH("The kernel ends without pushing the rest", tilize_strips(1, 2, out, 1));
  CHECK_AT_ANY_DEPTH("cb_push_back: it pushes 1 page of buffer 24", tilize_strips(1, 2, mid, 1); copy_pair(mid, 2));
  CHECK_AT_ANY_DEPTH("it passed", tilize_strips(1, 2, out, 1); cb_push_back(out, 1); tilize_strips(2, 2, out, 3));

  auto rows = test_with_depth<wormhole_b0>(1);
  rows.output(out, {64, Float16_b, 64});
  CHECK_THROWS_WITH(rows.run([] { untilize_to_rows(2, 1); }), Contains("and leaves 31 that pack_untilize_block"));
  CHECK_NOTHROW(rows.run([] { untilize_to_rows(1, 20); }));
  rows.output(out, {.pages = 64, .page_bytes = 64, .sharded = true});
  CHECK_NOTHROW(rows.run([] { untilize_to_rows(2, 20); }));
}

TEST_CASE("a pop of too few pages is blamed, but a window may slide over all the data") {
  CHECK_AT_ANY_DEPTH("cb_pop_front: it pops 1 page of buffer 0, but tilize_block at", tilize_strips(2, 1));
  CHECK_AT_ANY_DEPTH("cb_pop_front: it pops 1 page of buffer 24, but copy_tile at",
                     for (int i = 0; i < 2; ++i) { tilize_strips(2, 2, mid, 1); copy_pair(mid, 1); });
  CHECK_AT_ANY_DEPTH("it passed", tilize_strips(2, 1, out, 1); cb_pop_front(in, 1); tilize_strips(2, 2, out, 1));
  const auto slides = [] { unary_op_init_common(in, out); for (int i = 0; i < 7; ++i) copy_pair(in, 1); };
  CHECK(verdict(slides) == "it passed");

  auto rows = test_with_depth<wormhole_b0>(1);
  rows.input(in, {64, Float16_b, 64}, std::vector<std::uint16_t>(2048));
  CHECK_THROWS_WITH(rows.run([] { tilize_init(in, 1, out); cb_reserve_back(out, 2);
                                  for (int i = 0; i < 2; ++i) { cb_wait_front(in, 32); tilize_block(in, 1, out); cb_pop_front(in, 1); }
                                  cb_push_back(out, 2); }), Contains("read 32"));
}

TEST_CASE("pages and tiles of Dst that nothing wrote do not go out") {
  CHECK_VERDICT("cb_push_back: it pushes 2 pages of buffer 16, but nothing wrote page 0", start_copies(); cb_push_back(out, 2));
  CHECK_VERDICT("nothing wrote page 1", start_copies(); copy_tile(in, 0, 0); tile_regs_wait(); pack_tile(0, out); cb_push_back(out, 2));
  CHECK_VERDICT("nothing wrote page 0", start_copies(); copy_tile(in, 0, 0); tile_regs_wait(); pack_tile<true>(0, out, 1);
                cb_push_back(out, 2));
  CHECK_VERDICT("nothing wrote page 0", tilize_strips(2, 2); cb_reserve_back(out, 1); cb_push_back(out, 1));
  CHECK_VERDICT("pack_tile: it packs tile 1 of Dst, which nothing wrote since tile_regs_acquire at", start_copies();
                copy_tile(in, 0, 0); tile_regs_wait(); pack_tile(1, out); release_dst());
  CHECK_VERDICT("pack_untilize_dst: it packs tile 1 of Dst", unary_op_init_common(in, out); copy_pair(in, 2); start_copies();
                pack_untilize_dst_init_short<2>(out); copy_tile(in, 0, 0); tile_regs_wait(); pack_untilize_dst<2>(out); release_dst());
  // The rules trust a kernel's own math with every tile. Only the model sees that there was none.
  CHECK_VERDICT("model: not idle", tilizeA_B_reduce_init(in, scaler, 1, out, 1, 4); cb_wait_front(scaler, 1);
                one_tile(in, [] { acquire_dst(); unpack_tilizeA_B_block(in, scaler, 1, 0, 1, 4); unpack_next();
                                  pack_tile(3, out); release_dst(); }));

  auto test = test_with_depth<wormhole_b0>(1);
  const auto hand_over = [] { cb_reserve_back(mid, 1); cb_push_back(mid, 1); };
  test.scratch(mid, {1, Float16_b, 32});
  CHECK_NOTHROW(test.run(hand_over));
  test.scratch(mid, {}, std::vector<std::uint16_t>(1024));
  CHECK_NOTHROW(test.run(hand_over));
  test.output(mid, {.sharded = true});
  CHECK_THROWS_WITH(test.run(hand_over), Contains("nothing wrote page 0"));
}

TEST_CASE("a failure names the real cause, and the call that the kernel made") {
  CHECK_AT_ANY_DEPTH("never pushed. Call cb_push_back before the next cb_reserve_back", tilize_strips(0, 2));
  CHECK_VERDICT("Remove one of the two", tilize_strips(2, 2); cb_push_back(out, 2));
  CHECK_VERDICT("Remove one of the two", tilize_strips(2, 2); cb_pop_front(in, 2));
  CHECK_VERDICT("Pop no more than that, or call cb_wait_front(0, 3) first", start_copies(); cb_pop_front(in, 3));
  CHECK_VERDICT("Move that pop after this call", start_copies(); cb_pop_front(in, 2); copy_tile(in, 0, 0));
  CHECK_VERDICT("left 0 waited for. Call cb_wait_front", start_copies(); copy_tile(in, 0, 0); cb_pop_front(in, 2);
                copy_tile(in, 0, 0));
  CHECK_VERDICT("Call tilize_init_short (tilize_init under api/compute/) first", start_copies(); tilize_block(in, 1, out));
  CHECK_VERDICT("tilize_init: buffer 1 holds 1 tile, but the block needs 2", tilize_init(scaler, 2, out));
  CHECK_VERDICT("tilize_init: buffer 1 holds 1 tile, but the block needs 2", tilize_init(in, 2, scaler));
  CHECK_VERDICT("its block of 4 tiles is not a multiple of N, which is 3", untilize_init(in, out); untilize_block<3>(in, 4, out));
  CHECK_VERDICT("tilize_init_short: its input and its output are both buffer 24", tilize_init_short(mid, 2, mid));
  CHECK_VERDICT(": tilize_init_short: block = 0", tilize_init_short(in, 0, mid));
  CHECK_VERDICT(": pack_untilize_dest_init: face_r_dim = 17", start_copies(); pack_untilize_dest_init<1>(out, 17));

  auto odd = test_with_depth<wormhole_b0>(2);
  odd.output(out, {3});
  CHECK_THROWS_WITH(odd.run([] { tilize_strips(2, 2); }), Contains("end of buffer 16, which has 3 pages: cb_push_back at"));
  odd.input(in, {3}, std::vector<std::uint16_t>(8192));
  CHECK_THROWS_WITH(odd.run([] { tilize_strips(2, 2); }), Contains("end of buffer 0, which has 3 pages: cb_pop_front at"));
}

TEST_CASE("a shard needs no wait, and nor does a scaler behind a signal") {
  const std::vector<std::uint16_t> tiles(2048);
  auto test = test_with_depth<blackhole_a0>(1);
  const auto unguarded = [] { tilize_init(in, 1, out); tilize_block(in, 1, out); cb_push_back(out, 1); };
  test.input(in, {.pages = 2, .sharded = true}, tiles);
  test.output(out, {.sharded = true});
  CHECK_NOTHROW(test.run(unguarded));
  test.input(in, {2}, tiles);
  CHECK_THROWS_WITH(test.run(unguarded), Contains("declare it with .sharded = true"));
  CHECK_NOTHROW(test.run([&] { cb_pop_front(in, 1); unguarded(); }));
  CHECK_THROWS_WITH(test.run([] { cb_pop_front(in, 1); cb_wait_front(in, 1); }), Contains("cb_pop_front: it pops"));

  left_out = "cb_wait_front(scaler, 1)";
  CHECK_NOTHROW(test_with_depth<wormhole_b0>(1).run([] { cb_wait_front(flag, 1); pool_and_copy(); }));
}
// clang-format on

TEST_CASE("the macros for the modes of Dst decide how many tiles it holds") {
  const auto copy_to = [](auto chip, auto kernel, uint32_t tile) {
    kernel_test test{chip};
    test.input(0, {}, std::vector<std::uint16_t>(1024));
    test.output(16, {2});
    test.arguments = {tile};
    test.run(kernel);
  };
  CHECK_NOTHROW(copy_to(wormhole_b0{}, wormhole_kernel, 15));
  CHECK_THROWS_WITH(copy_to(wormhole_b0{}, wormhole_kernel, 16),
                    Contains("holds 16 with SyncFull"));
  CHECK_NOTHROW(copy_to(blackhole_a0{}, blackhole_kernel, 3));
  CHECK_THROWS_WITH(copy_to(blackhole_a0{}, blackhole_kernel, 4),
                    Contains("holds 4 with SyncHalf and 32"));
}

TEST_CASE("a kernel's DST_ACCUM_MODE makes its sums accumulate in 32 bits") {
  // The windows have one row each: 256, and then 0.5 twice, which Float16_b cannot add to it.
  std::vector<std::uint16_t> rows(std::size_t{3} * 32, 0x3F00);
  std::fill_n(rows.begin(), 32, std::uint16_t{0x4380});
  const auto sum = [&](bool accumulates) {
    kernel_test test{wormhole_b0{}};
    test.input(in, {1, Float16_b, 64}, rows);
    test.input(scaler, {}, std::vector<std::uint16_t>(1024, 0x3F80));
    test.output(out, {1, Float32, 128});
    test.run([&] {
      tilizeA_B_reduce_init<false, true>(in, scaler, 1, out, 2, 1, {{}, "", 0, accumulates});
      pack_untilize_dst_init_short<1>(out, 1, 2);
      cb_wait_front(scaler, 1);
      cb_reserve_back(out, 1);
      acquire_dst();
      for (int window = 0; window < 3; ++window) {
        cb_wait_front(in, 1);
        unpack_tilizeA_B_block<false, true, false, true>(in, scaler, 1, 0, 2, 1);
        reduce_tile_math<PoolType::SUM>(0, 2);
        cb_pop_front(in, 1);
      }
      pack_untilize_dst<1>(out, 1, 0, 1, 2);
      release_dst();
      cb_push_back(out, 1);
    });
    return test.result<float>(out).at(0);
  };
  CHECK(sum(false) == 256);
  CHECK(sum(true) == 257);
}
