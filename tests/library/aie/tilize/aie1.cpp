#include "rig.hpp"
#include "support/files.hpp"

#include <tilehal/aie/aie1.hpp>

#include <string>
#include <utility>

namespace {

constexpr data_format narrow = data_format::Float16_b, wide = data_format::Float32;
constexpr std::uint64_t tile_7_3 = 0x200'038C'0000;

struct aie1_rig : rig<aie::vc1902> {
  aie1_rig() : rig{{}, aie::model::vc1902, {.column = 7, .row = 3}, {2000}} {}
};

static_assert(ckernel::untilize_engine<aie1_rig::engine_type>);

}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: every block of every format equals the reference") {
  unsigned formats = 0;
  for (const data_format format : tilehal::data_formats) {
    const std::uint32_t bits = tilehal::datum_bits(format);
    const std::uint32_t largest = bits == 16 ? 8 : bits == 32 ? 4 : 0;
    CHECK(engine.max_block({format, format}) == largest);
    formats += largest != 0;
    for (std::uint32_t block = 1; block <= largest; ++block)
      check_block(block, format);
  }
  CHECK(formats == 7);
}

TEST_CASE_FIXTURE(aie1_rig,
                  "AIE1: untilize gives the rows back, and spares the gaps between them") {
  for (const data_format format : {narrow, wide}) {
    const std::uint32_t largest = engine.max_untilize_block({format, format});
    for (std::uint32_t block = 1; block <= largest; ++block)
      for (const std::uint32_t spare : {0U, 2 * (largest - block)})
        check_untilize(block, spare, format);
    check_block(2, format);
  }
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: both kinds of untilize call undo a tilize") {
  buffer(0, 0, 3, narrow);
  buffer(24, 0x2000, 3, narrow);
  buffer(16, 0x4000, 6, narrow);
  feed(0, 3, narrow);
  tilize_init(0, 3, 24);
  tilize_block(0, 3, 24);
  cb_push_back(24, 3);
  tilize_uninit(0, 24);

  untilize_init(24, 16);
  untilize_block(24, 3, 16);
  cb_push_back(16, 3);
  untilize_uninit(24);
  pack_untilize_init<3>(24, 16);
  pack_untilize_block<3>(24, 1, 16);
  pack_untilize_uninit(16);
  CHECK(std::memcmp(memory(), memory() + 0x4000, 0x1800) == 0);
  CHECK(std::memcmp(memory(), memory() + 0x5800, 0x1800) == 0);
  CHECK(model.stalls().empty());
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: buffers wrap around, and the input changes") {
  check_long_kernel();
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: the descriptors of one tile are those that AMD's driver wrote") {
  buffer(0, 0, 1, narrow);
  buffer(16, 0x4000, 1, narrow);
  tilize_init(0, 1, 16);
  CHECK(tilizes(0, 1, 16, narrow));
  unsigned compared = 0;
  for (const support::row& row : support::parse_tsv(
           support::read_file(support::source_path("tests/reference/ai-engine/traces.tsv"))))
    if (row.at("scenario") == "a30" && row.at("op") != "mask_poll") {
      CAPTURE(row.at("register"));
      CHECK(bus.peek(std::stoull(row.at("address"), nullptr, 16)) ==
            std::stoull(row.at("value"), nullptr, 16));
      ++compared;
    }
  CHECK(compared == 34);
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: bad input is named, with no register touched") {
  buffer(0, 0, 9, narrow);
  buffer(1, 0x4800, 7, narrow);
  buffer(2, 0x4000, 2, narrow);
  buffer(3, 0x5000, 2, wide);
  buffer(4, 0, 5, wide);
  buffer(5, 0, 1, data_format::Int8);
  buffer(6, 0x4000, 1, data_format::Int8);
  feed(0, 1, narrow);

  CHECK_FAILS(tilize_init(32, 1, 1), "icb = 32 is outside 0..31");
  CHECK_FAILS(tilize_init(0, 1, 32), "ocb = 32 is outside 0..31");
  CHECK_FAILS(tilize_init(0, 0, 1), "block = 0 is outside 1..8");
  CHECK_FAILS(tilize_init(0, 9, 1), "block = 9 is outside 1..8");
  CHECK_FAILS(tilize_init(4, 5, 3), "block = 5 is outside 1..4");
  CHECK_FAILS(tilize_init(0, 8, 1), "= 8 is outside 1..7");
  CHECK_FAILS(tilize_init(0, 1, 2), "overlap");
  CHECK_FAILS(tilize_init(0, 1, 3), "cannot turn Float16_b into Float32");
  CHECK_FAILS(tilize_init(5, 1, 6), "from Int8 it gives nothing");
  CHECK_FAILS(tilize_block(0, 1, 1), "no tilize_init is in force");
  CHECK_FAILS(buffer(7, 0x7C00, 1, narrow), "up to the end of memory");
  CHECK_FAILS(buffer(7, 2, 1, narrow), "multiple of 4");
  tilize_uninit(0, 1);
  CHECK(bus.reads() + bus.writes() == 0);
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: what others left in the tile does no harm") {
  auto& tile = engine.tile();
  tile.s2mm(0).queue(9);
  tile.mm2s(0).start(12);
  SUBCASE("a lock at 1") { CHECK(tile.lock(0).release(tilehal::attempts{1}, 1).met); }
  SUBCASE("a held lock") { CHECK(tile.lock(0).acquire(tilehal::attempts{1}, 0).met); }
  check_block(3, narrow);
  CHECK(bus.peek(tile_7_3 + 0x3F008) == 0);
  CHECK(bus.peek(tile_7_3 + 0x3F108) == 0);
}

TEST_CASE_FIXTURE(aie1_rig, "AIE1: a missing route is a timeout, and no later block is harmed") {
  buffer(0, 0, 2, narrow);
  buffer(16, 0x4000, 2, narrow);
  tilize_init(0, 2, 16);
  engine.tile().disconnect(aie::ports::dma<0>);
  CHECK_FAILS(tilizes(0, 2, 16, narrow), "AI Engine tilize: timed out");
  CHECK(model.stalls().at(0).ends_with("master DMA 0 of tile (7,3) is off"));
  CHECK_FAILS(tilize_init(0, 2, 16), "timed out");

  engine.tile().connect(aie::ports::dma<0>, aie::ports::dma<0>);
  cb_pop_front(0, 2);
  tilize_init(0, 2, 16);
  CHECK(tilizes(0, 2, 16, narrow));
}

TEST_CASE("AIE1: the model visits the addresses that a descriptor lists") {
  using tile = aie::compute_tile<tilehal::mock, aie::vc1902>;
  check_addresses<tile>(aie::vc1902{}, aie::model::vc1902, {.column = 49, .row = 7}, 0,
                        [](dice& roll, bool) {
                          return tile::descriptor{.address = checked(4 * roll.number(0, 8191)),
                                                  .length = checked(4 * roll.number(1, 400)),
                                                  .x = {roll(1, 256), roll(1, 256), roll(0, 8191)},
                                                  .y = {roll(1, 256), roll(1, 256), roll(0, 8191)}};
                        });
}
