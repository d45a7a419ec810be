// Kernels on both Tensix chips, and host tilize for tensors.
#include "manual_earlier.hpp"
#include "manual_for_chip.hpp"
#include "manual_later.hpp"

#include <tilehal/tensix/kernel_test.hpp>
#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <numeric>
#include <vector>

namespace {

namespace tensix = tilehal::tensix;
using tilehal::data_format;

}

TEST_CASE_TEMPLATE("unchanged kernels", Chip, tensix::wormhole_b0, tensix::blackhole_a0) {
  std::vector<std::uint16_t> matrix(std::size_t{64} * 64);
  std::iota(matrix.begin(), matrix.end(), std::uint16_t{0x3F80});

  tensix::kernel_test untilize{Chip{}};
  untilize.input_as_tiles(0, {.pages = 2}, matrix, 64);
  untilize.output(16, {.pages = 2, .format = data_format::Float16_b});
  untilize.arguments = {2};
  untilize.run(manual_earlier);
  CHECK(untilize.template result<std::uint16_t>(16) == matrix);

  tensix::kernel_test tilize{Chip{}};
  tilize.input(0, {.pages = 2}, matrix);
  tilize.output(16, {.pages = 2});
  tilize.scratch(2, {.pages = 1, .format = data_format::Float32});
  tilize.arguments = {2};
  tilize.common_arguments = {7};
  tilize.run(manual_later);
  CHECK(tilize.template result_from_tiles<std::uint16_t>(16, 64) == matrix);
}

TEST_CASE("a kernel for one chip, which leaves some input") {
  tensix::kernel_test test{tensix::blackhole_a0{}};
  test.input(0, {.pages = 2}, std::vector<std::uint16_t>(4096));
  test.output(16, {.pages = 2});
  test.arguments = {1};
  test.run(manual_for_chip);
  CHECK(test.pages_left(0) == 2);
}

TEST_CASE("a padded tensor of small tiles, by the IEEE rule") {
  const tilehal::tiling formats{.tile_format = data_format::Float16_b,
                                .rule = tilehal::number_rule::ieee,
                                .padding = -1.0F,
                                .tile = {.height = 16, .width = 32, .transpose_within_face = true}};
  const tilehal::tiling tensor = formats.for_tensor({2, 3, 5});
  const std::vector<float> numbers(30, 1.00390625F); // a tie, which goes to the even 1.0
  std::vector<std::uint16_t> tiles(tensor.tiled_bytes() / 2);
  tilehal::tilize(tensor, numbers, tiles);
  CHECK((tensor.batch == 2 && tiles.size() == 1024));
  CHECK(tiles[512 + tensor.tile.index(2, 4)] == 0x3F80);
  CHECK(tiles[512 + tensor.tile.index(3, 4)] == 0xBF80);
}

TEST_CASE("Bfp4_b by tt-metal's rule") {
  const tilehal::tiling shape{.rows = 1,
                              .columns = 2,
                              .tile_format = data_format::Bfp4_b,
                              .rule = tilehal::number_rule::tt_metal};
  std::vector<float> numbers{1.0F, 0.7F};
  std::vector<std::byte> tiles(shape.tiled_bytes());
  tilehal::tilize(shape, numbers, tiles);
  tilehal::untilize(shape, tiles, numbers);
  CHECK(numbers == std::vector{1.0F, 0.75F});
}
