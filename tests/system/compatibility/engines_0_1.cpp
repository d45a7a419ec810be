// The ckernel calls on each engine, the AI Engine layer, and host tilize.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/aie/transaction.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/ckernel/ckernel.hpp>
#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>
#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

// A program's own globals must not make the library's headers warn under -Wshadow.
extern int bus, tile, device, chip, engine, where, position, options, counter, id, base, memory;

namespace {

namespace aie = tilehal::aie;
using tilehal::data_format;

constexpr std::uint32_t input = 0x1000, output = 0x4000;

struct matrices {
  std::vector<std::uint16_t> rows = std::vector<std::uint16_t>(2048), tiles = rows, wanted = rows;

  matrices() {
    std::iota(rows.begin(), rows.end(), std::uint16_t{0});
    tilehal::tilize({.rows = 32, .columns = 64, .matrix_format = data_format::UInt16}, rows,
                    wanted);
  }
};

void kernel() {
  using namespace ckernel;
  cb_configure(0,
               {.address = input, .page_bytes = 2048, .pages = 2, .format = data_format::UInt16});
  cb_configure(16,
               {.address = output, .page_bytes = 2048, .pages = 2, .format = data_format::UInt16});
  cb_push_back(0, 2);
  tilize_init(0, 2, 16);
  cb_wait_front(0, 2);
  cb_reserve_back(16, 2);
  tilize_block(0, 2, 16);
  cb_push_back(16, 2);
  cb_pop_front(0, 2);
  tilize_uninit(0, 16);
}

}

TEST_CASE_FIXTURE(matrices, "tilize on Wormhole") {
  tilehal::tensix::mock_tile core{tilehal::tensix::wormhole_b0{}};
  tilehal::tensix::engine tensix{core.bus, tilehal::tensix::wormhole_b0{}};
  const ckernel::scoped_engine bound{tensix};
  core.coprocessor.write_l1(input, rows.data(), 4096);
  kernel();
  core.coprocessor.read_l1(output, tiles.data(), 4096);
  CHECK(tiles == wanted);
  CHECK(tiles[tilehal::tiled_index(17, 40, 64)] == 17 * 64 + 40);
}

TEST_CASE_FIXTURE(matrices, "tilize on an AI Engine, then a recorded transfer") {
  constexpr aie::vc1902 versal;
  tilehal::mock fake{versal};
  aie::model::array model{aie::model::vc1902};
  fake.attach(model);

  aie::tilize_engine dma{fake, versal, {.column = 7, .row = 3}};
  const ckernel::scoped_engine bound{dma};
  dma.tile().memory().write(input, std::as_bytes(std::span{rows}));
  kernel();
  dma.tile().memory().read(output, std::as_writable_bytes(std::span{tiles}));
  CHECK(tiles == wanted);

  aie::transaction<32> list;
  const aie::compute_tile recorded{list, versal, {.column = 7, .row = 3}};
  recorded.connect(aie::ports::dma<1>, aie::ports::dma<1>);
  recorded.write_descriptor(14, {.address = input + 4, .length = 4});
  recorded.write_descriptor(15, {.address = 0, .length = 4});
  recorded.s2mm(1).start(15);
  recorded.mm2s(1).start(14);
  static_cast<void>(recorded.s2mm(1).wait_idle(tilehal::attempts{100}));
  CHECK(list.replay(fake).met);
  CHECK(dma.tile().memory().read_word(0) == 0x0003'0002);
}
