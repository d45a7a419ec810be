#define KERNEL_COMPILE_TIME_ARGS 4, 9, 5
#define REDUCE_OP PoolType::MAX
#define REDUCE_DIM ReduceDim::REDUCE_COL
#include "pooling_kernel.hpp"

#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <random>
#include <vector>

static_assert(tt::CBIndex::c_31 == 31 && tt::CB::c_out0 == 16 && tt::CB::c_intermed7 == 31);

TEST_CASE("a pooling kernel in the vendor's style runs through buffers that wrap") {
  using namespace compute_kernel;
  constexpr tilehal::tensix::wormhole_b0 chip;
  tilehal::tensix::mock_tile tile{chip};
  tilehal::tensix::engine engine{tile.bus, chip};
  scoped_engine bound{engine};

  constexpr uint32_t width = 32 * widest;
  cb_configure(0, {0x20000, 2 * width * window_rows, 2, tt::DataFormat::Float16_b});
  cb_configure(4, {0x10000, 2048, 1, tt::DataFormat::Float16_b});
  cb_configure(16, {0x30000, 64, channel_tiles, tt::DataFormat::Float16_b});
  const std::vector<std::uint16_t> ones(1024, 0x3F80);
  tile.coprocessor.write_l1(get_write_ptr(4), ones.data(), 2048);
  cb_push_back(4, 1);

  std::minstd_rand random{1};
  std::vector<std::uint16_t> expected;
  std::vector<std::uint16_t> found;
  const auto read = [&] {
    // The numbers are negative, so the greatest has the least bits.
    std::vector<std::uint16_t> page(std::size_t{width} * window_rows);
    std::vector<std::uint16_t> greatest(width, 0xFFFF);
    for (std::size_t i = 0; i < page.size(); ++i) {
      page[i] = static_cast<std::uint16_t>(0xB000 + random() % 0x2000);
      greatest[i % width] = std::min(greatest[i % width], page[i]);
    }
    const std::size_t tiles_left = channel_tiles - expected.size() / 32 % channel_tiles;
    greatest.resize(32 * std::min<std::size_t>(widest, tiles_left));
    expected.insert(expected.end(), greatest.begin(), greatest.end());
    tile.coprocessor.write_l1(get_write_ptr(0), page.data(), 2 * page.size());
    cb_push_back(0, 1);
  };
  const auto write = [&] {
    found.resize(found.size() + 32);
    tile.coprocessor.read_l1(get_read_ptr(16), &found[found.size() - 32], 64);
    cb_pop_front(16, 1);
  };
  bound.on_wait([&](uint32_t id) { id == 0 ? read() : write(); });

  kernel_main();
  while (cb_pages_waiting(16) != 0)
    write();
  tile.coprocessor.require_idle();
  CHECK(found.size() == 32 * channel_tiles * window_count);
  CHECK(found == expected);
}
