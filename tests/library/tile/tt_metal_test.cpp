// Results recorded from Tenstorrent's host library, tt-metal 0.59.0: `convert_layout` for the order
// of the datums, and `get_max_exp` and `create_packed_bfp_packed_as_u32` for each face row. Its
// functions for whole block tiles open a device, so the recording put the rows together as their
// source does: the exponents, zeros up to 16 bytes, then the datums.

#include "paths.hpp"
#include "tt_metal_inputs.hpp"

#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <string>
#include <vector>

using namespace tilehal;
using namespace tt_metal_inputs;
using enum data_format;
using bytes = std::vector<std::uint8_t>;

namespace {

bytes tiles_of(const tiling& shape, const auto& matrix, vector_path path) {
  bytes tiles(shape.tiled_bytes(), 0xA5);
  tilize(shape, matrix, tiles, {.path = path});
  return tiles;
}

}

TEST_CASE("a row of ties and special values gives tt-metal's bytes") {
  // The fourth datum is just above a tie. So is the sixth, but by a bit that tt-metal drops.
  const std::uint32_t row[] = {0x3F800000, 0x3F810000, 0x3F830000, 0x3F810001,
                               0x3FFF0000, 0xBF020001, 0xBF020002, 0x3F900000,
                               0x3FB00000, 0x3C000000, 0xBC000080, 0xBE000000,
                               0x3E400000, 0x80000000, 0x00400000, 0xBF600000};
  const auto after_exponent = [](bytes datums) {
    datums.insert(datums.begin(), 16, 0);
    datums[0] = 0x7F;
    return datums;
  };
  tiling shape{.rows = 1, .columns = 16, .rule = number_rule::tt_metal, .tile = {1, 16}};
  for (const vector_path path : available_paths()) {
    shape.tile_format = Bfp8_b;
    CHECK(tiles_of(shape, row, path) ==
          after_exponent({0x40, 0x40, 0x42, 0x41, 0x7F, 0xA0, 0xA1, 0x48, 0x58, 0x00, 0x81, 0x88,
                          0x0C, 0x00, 0x00, 0xB8}));
    shape.tile_format = Bfp4_b;
    CHECK(tiles_of(shape, row, path) ==
          after_exponent({0x44, 0x44, 0xA7, 0x4A, 0x06, 0x00, 0x01, 0xC0}));
  }
}

// Only the best path runs here. It is compared with the plain code on such inputs elsewhere.
TEST_CASE("all 65,536 upper halves give tt-metal's bytes, at each distance from the exponent") {
  const struct {
    data_format matrix;
    data_format tiles;
    std::uint32_t lower_half;
    std::uint64_t digest;
  } recorded[] = {
      {Float32, Bfp8_b, 0, 0xBAC6FF252A1FE06C},   {Float32, Bfp4_b, 0, 0xEE6D8AFFA3DD6BBA},
      {Float16_b, Bfp8_b, 0, 0xBAC6FF252A1FE06C}, {Float16_b, Bfp4_b, 0, 0xEE6D8AFFA3DD6BBA},
      {Float32, Bfp8_b, 16, 0xDD9B8D855C6E5EDD},  {Float32, Bfp4_b, 16, 0xD234355A95C68DDC}};
  for (const auto& r : recorded) {
    const tiling shape{4096, 32, r.matrix, r.tiles, number_rule::tt_metal};
    std::uint64_t got = 0;
    for (std::uint32_t gap = 0; gap < 9; ++gap) {
      std::vector<std::uint32_t> matrix = upper_halves(gap, r.lower_half);
      if (r.matrix == Float16_b)
        for (std::size_t i = 0; i < matrix.size() / 2; ++i)
          matrix[i] = matrix[2 * i] >> 16 | matrix[2 * i + 1];
      got = digest(tiles_of(shape, matrix, best_vector_path()), got);
    }
    CHECK(got == r.digest);
  }
}

TEST_CASE("a batch of seeded weights gives tt-metal's bytes in each of its tile shapes") {
  const struct {
    tile_shape tile;
    std::uint64_t float32;
    std::uint64_t bfp8_b;
    std::uint64_t bfp4_b;
  } recorded[] = {
      {{32, 32, false, false}, 0x7E9C50C5C1C0D880, 0xD1E4F3DEB8EDC6E3, 0xFBBE35CBB42F1DC4},
      {{32, 32, true, false}, 0x51FF0691D366D045, 0xB2871955CC37BE7E, 0x13DD485DA50CA16B},
      {{32, 32, false, true}, 0x4C9358BF0F509571, 0xA11D14058EF6E66C, 0x17443637E14C6F09},
      {{32, 32, true, true}, 0x51B32840A72B4BC1, 0xC87F6815B813A037, 0x05ECECD6B167F590},
      {{32, 16, false, false}, 0x4C9358BF0F509571, 0x5D251BE7F25D5CD6, 0xC6EDB0EF2B1E907C},
      {{32, 16, true, false}, 0x51B32840A72B4BC1, 0x8FB0C768639E3072, 0x2EAA836E56D54E1C},
      {{32, 16, true, true}, 0x51B32840A72B4BC1, 0x8FB0C768639E3072, 0x2EAA836E56D54E1C},
      {{16, 32, false, false}, 0x344E3C5A1F2FE7C2, 0xA4979294B13EA492, 0x7B3B5A1578D4C71B},
      {{16, 32, true, false}, 0x85F567B0E04A926D, 0x498745F35FA8A671, 0x21F548C7F03E794F},
      {{16, 32, true, true}, 0x85F567B0E04A926D, 0x498745F35FA8A671, 0x21F548C7F03E794F},
      {{16, 16, false, false}, 0x344E3C5A1F2FE7C2, 0xE0F88B838974ED39, 0xB3B14A32DDABAD8B},
      {{16, 16, true, false}, 0x85F567B0E04A926D, 0x00515A0D6EC3DC7E, 0xA980CDA26611B217},
      {{16, 16, true, true}, 0x85F567B0E04A926D, 0x00515A0D6EC3DC7E, 0xA980CDA26611B217},
      {{8, 32, false, false}, 0xA9B8C72A558DE69D, 0xE46BF3ADE847BDB6, 0x303F55F279256908},
      {{8, 16, false, false}, 0xA9B8C72A558DE69D, 0xA6D939DFC653DDE3, 0x9E0D2E815744E1F6},
      {{4, 32, false, false}, 0x65C67A48D6F66907, 0x8164A33BF6F26B83, 0xD68FE5EF0DE0F575},
      {{4, 16, false, false}, 0x65C67A48D6F66907, 0x2EADD77CF6798A96, 0x0FEFB0E541967EEF},
      {{2, 32, false, false}, 0x3492999823DC35C6, 0xADEA0F34E8BAA1EA, 0xD1B1BB048E49F871},
      {{2, 16, false, false}, 0x3492999823DC35C6, 0x589E0E10EDBA54C1, 0x20E9660A23CB5AE8},
      {{1, 32, false, false}, 0x3E5F9BDBE2BCC707, 0x0E2ECDCFA34B51D6, 0x4A3ECAC2BFD48115},
      {{1, 16, false, false}, 0x3E5F9BDBE2BCC707, 0x4FFDE51DBE88D9C7, 0x629B43FA7564AD2D},
  };
  const std::vector<std::uint32_t> tensor = weights(std::size_t{2} * 64 * 96);
  for (const auto& r : recorded)
    for (const vector_path path : available_paths()) {
      INFO(r.tile.height, "x", r.tile.width, " with ", std::string{path_name(path)});
      tiling shape = tiling{.rule = number_rule::tt_metal, .tile = r.tile}.for_tensor({2, 64, 96});
      const bytes tiles = tiles_of(shape, tensor, path);
      CHECK(digest(tiles) == r.float32);
      std::vector<std::uint32_t> back(tensor.size());
      untilize(shape, tiles, back, {.path = path});
      CHECK(back == tensor);
      shape.tile_format = Bfp8_b;
      CHECK(digest(tiles_of(shape, tensor, path)) == r.bfp8_b);
      shape.tile_format = Bfp4_b;
      CHECK(digest(tiles_of(shape, tensor, path)) == r.bfp4_b);
    }
}

TEST_CASE("tt-metal reads NaN and minus zero where the device reads infinity") {
  bytes tile(32);
  tile[0] = 0xFF;
  tile[16] = 0x40;
  tile[17] = 0x60;
  tile[18] = 0x80;
  for (const vector_path path : available_paths()) {
    tiling shape{.rows = 1,
                 .columns = 3,
                 .tile_format = Bfp8_b,
                 .rule = number_rule::device,
                 .tile = {1, 16}};
    std::vector<std::uint32_t> row(3);
    untilize(shape, tile, row, {.path = path});
    CHECK(row == std::vector<std::uint32_t>{0x7F80'0000, 0x7F80'0000, 0xFF80'0000});
    shape.rule = number_rule::tt_metal;
    untilize(shape, tile, row, {.path = path});
    CHECK(row == std::vector<std::uint32_t>{0x7F80'0000, 0x7FC0'0000, 0x8000'0000});
  }
}
