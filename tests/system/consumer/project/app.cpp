#include "driver.hpp"

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/aie/tilize.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/ckernel/ckernel.hpp>

#include <cstdint>
#include <cstdio>
#include <numeric>
#include <span>

void tilize_one_tile();

int main() {
  namespace aie = tilehal::aie;

  tilehal::mock board_bus{board::Device};
  start_uart(board_bus);
  if (board_bus.peek(0x4000'2000) != 0x71)
    return 1;

  std::uint16_t rows[1024], tile[1024];
  std::iota(rows, rows + 1024, std::uint16_t{0});

  tilehal::mock bus{aie::vc1902{}};
  aie::model::array model{aie::model::vc1902};
  bus.attach(model);
  aie::tilize_engine engine{bus, aie::vc1902{}, {.column = 7, .row = 3}};
  const ckernel::scoped_engine bound{engine};

  ckernel::cb_configure(0, {0x0000, 2048, 1, tilehal::data_format::UInt16});
  ckernel::cb_configure(16, {0x4000, 2048, 1, tilehal::data_format::UInt16});
  engine.tile().memory().write(0x0000, std::as_bytes(std::span{rows}));
  tilize_one_tile();
  engine.tile().memory().read(0x4000, std::as_writable_bytes(std::span{tile}));

  int right = 0;
  for (std::size_t i = 0; i < 1024; ++i)
    right += tile[tilehal::tiled_index(i / 32, i % 32)] == rows[i];
  std::printf("%d of 1024 numbers are in their places\n", right);
  return right == 1024 ? 0 : 1;
}
