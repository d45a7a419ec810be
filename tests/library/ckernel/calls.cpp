#include "logging_engine.hpp"

#include <tilehal/ckernel/ckernel.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <type_traits>

using namespace ckernel;
using enum data_format;

namespace {

/// The arguments of the vendor, and then the one that the compiler fills in.
template <class... T> using call = void (*)(T..., call_site);
using u32 = std::uint32_t;
static_assert(std::is_same_v<decltype(&tilize_init), call<u32, u32, u32>>);
static_assert(std::is_same_v<decltype(&tilize_init_short_with_dt), call<u32, u32, u32, u32>>);
static_assert(std::is_same_v<decltype(&tilize_block), call<u32, u32, u32>>);
static_assert(std::is_same_v<decltype(&tilize_uninit), call<u32, u32>>);
static_assert(std::is_same_v<decltype(&tilize_uninit_with_dt), call<u32, u32, u32>>);
static_assert(tilize_engine<logging_engine> && !dst_engine<logging_engine>);

/// Buffers 0 and 16 hold four Float16_b tiles each, and buffer 1 four Float32 tiles.
struct rig {
  logging_engine engine;
  scoped_engine<logging_engine> bound{engine};

  rig() {
    cb_configure(0, {0x1000, 2048, 4, Float16_b});
    cb_configure(1, {0x4000, 4096, 4, Float32});
    cb_configure(16, {0x10000, 2048, 4, Float16_b});
  }
};

}

#define CHECK_REFUSED(statement, text)                                                             \
  do {                                                                                             \
    const int before = engine.calls;                                                               \
    CHECK_THROWS_WITH_AS(statement, doctest::Contains(text), tilehal::error);                      \
    CHECK(engine.calls == before);                                                                 \
  } while (false)

TEST_CASE_FIXTURE(rig, "blocks follow both buffers around their ends") {
  tilize_init(0, 2, 16);
  for (u32 i = 0; i < 5; ++i) {
    CHECK(get_write_ptr(0) == 0x1000 + i % 2 * 4096);
    cb_push_back(0, 2);
    cb_wait_front(0, 2);
    cb_reserve_back(16, 2);
    tilize_block(0, 2, 16);
    CHECK(engine.last.source == 0x1000 + i % 2 * 4096);
    CHECK(engine.last.destination == 0x10000 + i % 2 * 4096);
    cb_push_back(16, 2);
    cb_pop_front(0, 2);
    CHECK(get_read_ptr(16) == engine.last.destination);
    cb_pop_front(16, 2);
  }
}

TEST_CASE_FIXTURE(rig, "a page may be a row or a whole block") {
  cb_configure(0, {0x1000, 128, 64, Float16_b});
  cb_configure(16, {0x10000, 4096, 2, Float16_b});
  tilize_init(0, 2, 16);
  CHECK_REFUSED(tilize_block(0, 2, 16), "icb: the buffer holds less than the call reads");
  cb_push_back(0, 32);
  tilize_block(0, 2, 16);
  cb_push_back(16, 1);
  CHECK(get_write_ptr(16) == 0x11000);
}

TEST_CASE_FIXTURE(rig, "blocks before one push follow each other, and may be smaller than init's") {
  cb_push_back(0, 4);
  tilize_init(0, 3, 16);
  tilize_block(0, 3, 16);
  cb_pop_front(0, 3);
  tilize_block(0, 1, 16);
  CHECK(engine.last.block == 1);
  CHECK(engine.last.destination == 0x10000 + 3 * 2048);
  CHECK_REFUSED(tilize_block(0, 1, 16), "ocb: the buffer has less room");
}

TEST_CASE_FIXTURE(rig, "the _with_dt calls change the format") {
  cb_push_back(0, 1);
  cb_push_back(1, 1);
  tilize_init_short_with_dt(0, 1, 1, 16);
  tilize_block(1, 1, 16);
  CHECK(engine.last.formats == format_pair{Float32, Float16_b});
  CHECK_REFUSED(tilize_block(0, 1, 16), "holds Float16_b, but the init in force is for Float32");
  tilize_uninit_with_dt(1, 0, 16);
  CHECK(engine.formats == format_pair{Float16_b, Float16_b});
  CHECK_REFUSED(tilize_block(0, 1, 16), "no tilize_init is in force");
}

TEST_CASE_FIXTURE(rig, "a wait lets the reader and the writer move pages") {
  bound.on_wait([](u32 id) { id == 0 ? cb_push_back(0, 1) : cb_pop_front(16, 1); });
  cb_wait_front(0, 3);
  CHECK(cb_pages_waiting(0) == 3);
  cb_push_back(16, 4);
  cb_reserve_back(16, 2);
  CHECK(cb_pages_waiting(16) == 2);

  bound.on_wait([](u32 id) { cb_wait_front(id, 4); });
  CHECK_REFUSED(cb_wait_front(0, 4), "would wait for ever");
  bound.on_wait([](u32 id) { cb_push_back(id, 1); });
  cb_wait_front(0, 4);
  CHECK(cb_pages_waiting(0) == 4);
}

TEST_CASE_FIXTURE(rig, "bad buffers are refused") {
  CHECK_REFUSED(cb_configure(32, {0x1000, 2048, 1, Float16_b}), "cb = 32 is outside 0..31");
  CHECK_REFUSED(cb_configure(2, {0x1008, 2048, 1, Float16_b}), "address: 4104 is misaligned");
  CHECK_REFUSED(cb_configure(2, {0x1000, 2040, 1, Float16_b}), "a multiple of 16");
  CHECK_REFUSED(cb_configure(2, {0, 2048, 1, Float16_b}), "address = 0 is outside 256..131071");
  CHECK_REFUSED(cb_configure(2, {0x1F000, 2048, 3, Float16_b}), "= 3 is outside 1..2");
  CHECK_REFUSED(cb_configure(2, {0x1000, 0x10000, 0x10000, Float16_b}), "cb_configure: pages");
  CHECK_REFUSED(cb_configure(2, {0x1000, 0, 1, Float16_b}), "cb_configure: page_bytes");
  CHECK_REFUSED(cb_configure(2, {0x1000, 2048, 1, data_format{12}}), "no data_format");
  CHECK_REFUSED(cb_reserve_back(0, 5), "buffer 0: pages = 5 is outside 0..4");
  CHECK_REFUSED(cb_wait_front(16, 1), "buffer 16 has 0 of 1 pages waiting, and nothing pushes any");
  CHECK_REFUSED(cb_pop_front(0, 1), "pages = 1 is outside 0..0");
  cb_push_back(0, 3);
  CHECK_REFUSED(cb_push_back(0, 2), "pages = 2 is outside 0..1");
  CHECK_REFUSED(cb_reserve_back(0, 2), "buffer 0 has 1 of 2 pages free, and nothing pops any");
}

TEST_CASE_FIXTURE(rig, "bad tilize arguments are refused before the engine is reached") {
  cb_configure(2, {0x10800, 2048, 1, Float16_b});
  cb_configure(3, {0x18000, 2064, 2, Float16_b});
  cb_push_back(0, 4);
  cb_push_back(2, 1);
  CHECK_REFUSED(tilize_block(0, 1, 16), "no tilize_init is in force");
  CHECK_REFUSED(tilize_init(32, 1, 16), "tilize_init: icb = 32 is outside 0..31");
  CHECK_REFUSED(tilize_init(0, 1, 99), "tilize_init: ocb = 99 is outside 0..31");
  CHECK_REFUSED(tilize_init(5, 1, 16), "icb: cb_configure has not set this buffer up");
  CHECK_REFUSED(tilize_init(0, 1, 7), "declare buffer 7");
  CHECK_REFUSED(tilize_init(0, 0, 16), "tilize_init: block = 0 is outside 1..8");
  CHECK_REFUSED(tilize_init(0, 9, 16), "tilize_init: block = 9 is outside 1..8");
  CHECK_REFUSED(tilize_init(0, 5, 16), "both buffers hold) = 5 is outside 1..4");
  CHECK_REFUSED(tilize_init(0, 1, 0), "overlap");
  CHECK_REFUSED(tilize_init(2, 1, 16), "overlap");
  CHECK_REFUSED(tilize_init(0, 1, 1), "Float16_b into Float32; from Float16_b it gives Float16_b");
  CHECK_REFUSED(tilize_init_short_with_dt(32, 0, 1, 16), "old_icb = 32 is outside 0..31");
  CHECK_REFUSED(tilize_init_short_with_dt(0, 32, 1, 16), "new_icb = 32 is outside 0..31");
  CHECK_REFUSED(tilize_uninit(32, 16), "tilize_uninit: icb = 32");
  CHECK_REFUSED(tilize_uninit_with_dt(32, 0, 16), "old_icb = 32");
  CHECK_REFUSED(tilize_uninit_with_dt(0, 0, 32), "ocb = 32");

  tilize_init(0, 3, 16);
  CHECK_REFUSED(tilize_block(0, 0, 16), "tilize_block: block = 0 is outside 1..3");
  CHECK_REFUSED(tilize_block(0, 4, 16), "tilize_block: block = 4 is outside 1..3");
  CHECK_REFUSED(tilize_block(2, 1, 16), "overlap");
  CHECK_REFUSED(tilize_block(0, 2, 3), "padding after a tile, so block must be 1");
  CHECK_REFUSED(tilize_init(0, 0, 16), "block = 0");
  tilize_block(0, 3, 16); // a refused init leaves the one before it in force
  cb_pop_front(0, 3);
  cb_push_back(0, 3);
  CHECK_REFUSED(tilize_block(0, 3, 16), "icb: the data would run past the buffer's end");
}

TEST_CASE_FIXTURE(rig, "an engine without Dst refuses those calls by name") {
  compute_kernel_hw_startup(0, 16);
  CHECK_REFUSED(tile_regs_acquire(), "tile_regs_acquire: this engine only tilizes");
  CHECK_REFUSED(copy_tile(0, 0, 0), "copy_tile: this engine only tilizes");
  CHECK_REFUSED(pack_tile(0, 16), "pack_tile: this engine only tilizes");
  CHECK_REFUSED(tilizeA_B_reduce_init(0, 0, 1, 16), "tilizeA_B_reduce_init: this engine only");
  CHECK_REFUSED(unpack_tilizeA_B_block(0, 0, 1, 0), "unpack_tilizeA_B_block: this engine only");
  CHECK_REFUSED(reduce_tile_math<PoolType::MAX>(0), "reduce_tile_math: this engine only");
  CHECK_REFUSED(pack_untilize_dest<1>(16), "pack_untilize_dst: this engine only");
}
