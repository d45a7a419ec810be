// The untilize calls on an engine without Dst, and what an engine may leave out.

#include "logging_engine.hpp"

#include <tilehal/ckernel/later_api.hpp>

#include <doctest/doctest.h>

#include <vector>

using namespace ckernel;
using doctest::Contains;
using enum data_format;

namespace {

struct untilizing_engine : logging_engine {
  std::uint32_t prepared = 0;
  std::vector<untilize_job> rows;

  static std::uint32_t max_untilize_block(format_pair pair) {
    return pair.input == pair.output ? 2 : 0;
  }
  void begin_untilize(format_pair /*pair*/, std::uint32_t block) { prepared = block; }
  void untilize(const untilize_job& job) { rows.push_back(job); }
};

static_assert(untilize_engine<untilizing_engine> && !untilize_engine<logging_engine>);

template <class Engine> struct rig {
  Engine engine;
  scoped_engine<Engine> bound{engine};

  rig() {
    cb_configure(0, {0x1000, 2048, 5, Float16_b});
    cb_configure(16, {0x8000, 2048, 10, Float16_b});
    cb_push_back(0, 5);
  }
};

}

TEST_CASE_FIXTURE(rig<untilizing_engine>, "a row too wide for the engine goes in parts") {
  CHECK_THROWS_WITH(untilize_block(0, 5, 16), Contains("no untilize_init is in force"));
  untilize_init(0, 16);
  CHECK(engine.prepared == 2);
  untilize_block(0, 5, 16);
  untilize_block<5>(0, 5, 16);
  REQUIRE(engine.rows.size() == 6);
  CHECK(engine.rows[2].block == 1);
  CHECK(engine.rows[2].source == 0x1000 + 4 * 2048);
  CHECK(engine.rows[2].destination == 0x8000 + 4 * 64);
  CHECK(engine.rows[2].row_pitch == 5 * 64);
  CHECK(engine.rows[3].destination == 0x8000 + 5 * 2048);

  CHECK_THROWS_WITH(untilize_block(0, 1, 16), Contains("ocb: the buffer has less room"));
  CHECK_THROWS_WITH(untilize_block(0, 6, 16), Contains("icb holds) = 6 is outside 1..5"));
  CHECK_THROWS_WITH(untilize_block<2>(0, 5, 16), Contains("not a multiple of N"));
  CHECK_THROWS_WITH(untilize_block(0, 1, 0), Contains("overlap"));
  CHECK_THROWS_WITH(pack_untilize_block<1>(0, 1, 16), Contains("no pack_untilize_init"));
  CHECK(engine.rows.size() == 6);
  untilize_uninit(0);
  CHECK(engine.calls == 1);
}

TEST_CASE_FIXTURE(rig<untilizing_engine>, "pack_untilize_block fills one run of each row") {
  pack_untilize_init<2, 6>(0, 16);
  pack_untilize_block<2, 6>(0, 1, 16, 2);
  REQUIRE(engine.rows.size() == 1);
  CHECK(engine.rows[0].destination == 0x8000 + 4 * 64);
  CHECK(engine.rows[0].row_pitch == 6 * 64);
  CHECK_THROWS_WITH((pack_untilize_block<2, 6>(0, 1, 16, 3)), Contains("= 3 is outside 0..2"));
  CHECK_THROWS_WITH(transpose_wh_init(0, 16), Contains("this engine only tilizes"));
}

TEST_CASE_FIXTURE(rig<logging_engine>,
                  "an engine with only the required members says what it lacks") {
  untilize_init(0, 16);
  CHECK_THROWS_WITH(untilize_block(0, 1, 16), Contains("from Float16_b it gives nothing"));
  CHECK_THROWS_WITH((void)read_tile_value(0, 0, 0), Contains("cannot read its memory"));
  fast_tilize_init(0, 2, 16);
  fast_tilize_block(0, 2, 16, 2, 7);
  CHECK(engine.last.source == 0x1000 + 2 * 2048);
  CHECK(engine.last.destination == 0x8000 + 7 * 2048);
  CHECK_THROWS_WITH(fast_tilize_block(0, 2, 16, 1), Contains("a multiple of block"));
  CHECK_THROWS_WITH(fast_tilize_block(0, 2, 16, 4), Contains("holds less than the call reads"));
  CHECK_THROWS_WITH(fast_tilize_block(0, 2, 16, 0, 9), Contains("less room"));
}

TEST_CASE_FIXTURE(rig<logging_engine>, "formats change one at a time, through pairs with no path") {
  cb_configure(1, {0x10000, 1024, 1, UInt8});
  cb_configure(17, {0x11000, 1024, 1, UInt8});
  cb_push_back(1, 1);
  tilize_init(0, 1, 16);
  reconfig_data_format_srca(0, 1);
  CHECK_THROWS_WITH(tilize_block(1, 1, 16), Contains("cannot tilize with the new pair"));
  pack_reconfig_data_format(16, 17);
  tilize_block(1, 1, 17);
  CHECK(engine.formats == format_pair{UInt8, UInt8});
}

TEST_CASE_FIXTURE(rig<logging_engine>, "a short strip needs one row, and reads on from it") {
  cb_configure(0, {0x1000, 128, 40, Float16_b});
  tilize_init(0, 2, 16);
  CHECK_THROWS_WITH(tilize_block(0, 2, 16), Contains("holds less than the call reads"));
  cb_push_back(0, 10);
  tilize_block(0, 2, 16);
  cb_pop_front(0, 9);
  tilize_block(0, 2, 16);
  CHECK(engine.last.source == 0x1000 + 9 * 128);
  cb_push_back(0, 31); // the last of these rows wraps
  CHECK_THROWS_WITH(tilize_block(0, 2, 16), Contains("past the buffer's end"));
}

TEST_CASE_FIXTURE(rig<logging_engine>,
                  "the rows after a short strip stop at the output and at the end of memory") {
  cb_configure(16, {0x8000, 2048, 2, Float16_b});
  const auto tilize_from = [](std::uint32_t address) {
    cb_configure(0, {address, 128, 4, Float16_b});
    cb_push_back(0, 4);
    tilize_init(0, 2, 16);
    tilize_block(0, 2, 16);
    cb_push_back(16, 2);
    cb_pop_front(16, 2);
  };
  for (const std::uint32_t limit : {0x8000U, 0x20000U}) {
    tilize_from(limit - 4096);
    CHECK(engine.last.source == limit - 4096);
    CHECK_THROWS_WITH(tilize_from(limit - 4080), Contains("all 32 rows are read"));
  }
}
