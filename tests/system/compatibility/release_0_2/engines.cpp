// Kernels on both Tensix chips, AI Engine transaction binaries, and host tilize for tensors.
#include "kernel_0_2_earlier.hpp"
#include "kernel_0_2_for_chip.hpp"
#include "kernel_0_2_later.hpp"

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/model/firmware.hpp>
#include <tilehal/aie/protected_registers.hpp>
#include <tilehal/aie/replay.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/tensix/kernel_test.hpp>
#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace {

namespace aie = tilehal::aie;
namespace tensix = tilehal::tensix;
using tilehal::data_format;

constexpr aie::npu2 strix{0};

/// Copies 64 bytes from the kernel's first buffer, past its first word, to its second buffer.
constexpr auto copy = [] {
  using namespace aie::ports;
  aie::transaction<32> list;
  const aie::noc_tile shim{list, strix, {.column = 0, .row = 0}};
  const aie::mem_tile mem{list, strix, {.column = 0, .row = 1}};
  shim.feed_from_dma(south<3>);
  shim.connect(south<3>, north<0>);
  mem.connect(south<0>, south<0>);
  shim.connect(north<0>, south<2>);
  shim.drain_to_dma(south<2>);
  shim.write_descriptor(0, {.length = 64});
  shim.patch_address(0, {.argument = 0, .offset = 4});
  shim.write_descriptor(1, {.length = 64});
  shim.patch_address(1, {.argument = 1});
  shim.s2mm(0).queue(1, {.token = true});
  shim.mm2s(0).queue(0);
  static_cast<void>(shim.s2mm(0).wait_token());
  return list;
}();

}

TEST_CASE_TEMPLATE("unchanged kernels", Chip, tensix::wormhole_b0, tensix::blackhole_a0) {
  std::vector<std::uint16_t> matrix(std::size_t{64} * 64);
  std::iota(matrix.begin(), matrix.end(), std::uint16_t{0x3F80});

  tensix::kernel_test untilize{Chip{}};
  untilize.input_as_tiles(0, {.pages = 2}, matrix, 64);
  untilize.output(16, {.pages = 2, .format = data_format::Float16_b});
  untilize.arguments = {2};
  untilize.run(kernel_0_2_earlier);
  CHECK(untilize.template result<std::uint16_t>(16) == matrix);

  tensix::kernel_test tilize{Chip{}};
  tilize.input(0, {.pages = 2}, matrix);
  tilize.output(16, {.pages = 2});
  tilize.scratch(2, {.pages = 1, .format = data_format::Float32});
  tilize.arguments = {2};
  tilize.common_arguments = {7};
  tilize.run(kernel_0_2_later);
  CHECK(tilize.template result_from_tiles<std::uint16_t>(16, 64) == matrix);
}

TEST_CASE("a kernel for one chip, which leaves some input") {
  tensix::kernel_test test{tensix::blackhole_a0{}};
  test.input(0, {.pages = 2}, std::vector<std::uint16_t>(4096));
  test.output(16, {.pages = 2});
  test.arguments = {1};
  test.run(kernel_0_2_for_chip);
  CHECK(test.pages_left(0) == 2);
}

TEST_CASE("a transaction is exported, read back and run") {
  static constexpr auto program = aie::export_transaction(
      copy, strix, {.version = aie::transaction_version::v1_0, .first_column = 0, .columns = 1});
  std::vector<std::uint32_t> from(17), to(16);
  std::iota(from.begin(), from.end(), 0U);

  tilehal::mock fake{strix};
  aie::model::array model{aie::model::npu2(0), {.clocks_on = true}};
  fake.attach(model);
  aie::model::firmware npu{
      fake,
      model,
      {std::as_writable_bytes(std::span{from}), std::as_writable_bytes(std::span{to})}};
  const aie::transaction_binary binary{program};
  CHECK_MESSAGE(aie::replay(binary, npu, strix, {.first_column = 2}).met, npu.why_stuck());
  CHECK(to == std::vector(from.begin() + 1, from.end()));
}

TEST_CASE("a boot image turns a clock on inside the unlock") {
  aie::transaction<32> list;
  aie::with_protected_registers(list, strix, [&] { aie::ungate_clock(list, strix, {0, 1}); });
  const auto cdo = aie::export_cdo(list, strix, {.poll_timeout_ms = 10});
  CHECK(std::string_view{reinterpret_cast<const char*>(cdo.data()), cdo.size()}.substr(4, 3) ==
        "CDO");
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
