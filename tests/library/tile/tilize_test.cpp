#include "path_comparison.hpp"
#include "recordings.hpp"

#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <numeric>
#include <thread>
#include <vector>

using namespace tilehal;
using enum data_format;
using recorded::bytes;

static_assert(readable_buffer<const float[4]> && !writable_buffer<const float[4]>);
static_assert(writable_buffer<std::vector<float>&> && writable_buffer<std::span<std::byte>>);
static_assert(!readable_buffer<float*> && !readable_buffer<std::vector<std::vector<float>>>);

namespace {

std::vector<vector_path> available_paths() {
  std::vector<vector_path> paths;
  for (const auto path :
       {vector_path::plain, vector_path::avx2, vector_path::avx512, vector_path::neon})
    if (is_available(path))
      paths.push_back(path);
  return paths;
}

template <class T> std::vector<T> counting(std::size_t size) {
  std::vector<T> values(size);
  std::iota(values.begin(), values.end(), T{1});
  return values;
}

}

TEST_CASE("every path gives the simulator's tiles") {
  int compared = 0;
  for (const recorded::recording& r : recorded::recordings()) {
    if (r["operation"] != "tilize")
      continue;
    const tiling shape{32, std::size_t{32} * r.number("block"), r.format("in_format"),
                       r.format("out_format"), r.rule()};
    for (const vector_path path : available_paths()) {
      INFO(r["name"], " with ", std::string{path_name(path)});
      bytes tiles(shape.tiled_bytes());
      tilize(shape, r.file("in"), tiles, {.path = path});
      CHECK(tiles == r.file("out"));
    }
    ++compared;
  }
  CHECK(compared > 0);
}

TEST_CASE("this machine's vector paths equal the plain code") {
  for (const vector_path path : available_paths()) {
    if (path == vector_path::plain)
      continue;
    INFO(std::string{path_name(path)});
    CHECK(comparison::against_plain{path}.all_patterns());
    CHECK(comparison::against_plain{path}.random_matrices());
  }
}

TEST_CASE("each datum lands at its tiled index, with padding around, and comes back") {
  const tiling shape{
      .rows = 70, .columns = 45, .matrix_format = UInt16, .row_pitch = 50, .padding = 0xBEEF};
  const auto matrix = counting<std::uint16_t>(69 * 50 + 45);
  std::vector<std::uint16_t> expected(std::size_t{3} * 2 * 1024, 0xBEEF);
  std::vector<std::uint16_t> without_gaps(matrix.size(), 0xAAAA);
  for (std::size_t row = 0; row < 70; ++row)
    for (std::size_t column = 0; column < 45; ++column)
      expected[tiled_index(row, column, 45)] = without_gaps[row * 50 + column] =
          matrix[row * 50 + column];

  for (const vector_path path : available_paths()) {
    std::vector<std::uint16_t> tiles(expected.size());
    tilize(shape, matrix, tiles, {.path = path});
    CHECK(tiles == expected);
    std::vector<std::uint16_t> back(matrix.size(), 0xAAAA);
    untilize(shape, tiles, back, {.path = path});
    CHECK(back == without_gaps);
  }
}

TEST_CASE("numbers that a tile format holds exactly survive the round trip") {
  std::vector<float> matrix(std::size_t{40} * 50);
  for (std::size_t i = 0; i < matrix.size(); ++i)
    matrix[i] = (static_cast<float>(i * 7 % 15) - 7) * static_cast<float>(1U << i / 50 % 8);
  for (const data_format format : {Float16_b, Float16, Bfp8_b, Bfp4_b})
    for (const number_rule rule : {number_rule::standard, number_rule::twice}) {
      if (rule == number_rule::twice && !is_block_float(format))
        continue;
      INFO(std::string{format_name(format)});
      const tiling shape{.rows = 40, .columns = 50, .tile_format = format, .rule = rule};
      bytes tiles(shape.tiled_bytes());
      tilize(shape, matrix, tiles);
      std::vector<float> back(matrix.size());
      untilize(shape, tiles, back);
      CHECK(back == matrix);
    }
}

TEST_CASE("threads that each take a range of a large matrix give the whole") {
  const tiling shape{.rows = 1030, .columns = 1100, .matrix_format = UInt32};
  const auto matrix = counting<std::uint32_t>(shape.rows * shape.columns);
  bytes expected(shape.tiled_bytes());
  tilize(shape, matrix, expected, {.path = vector_path::plain});

  bytes tiles(expected.size());
  std::vector<std::uint32_t> back(matrix.size());
  const auto there_and_back = [&](tile_row_range range) {
    tilize(shape, matrix, tiles, {range});
    untilize(shape, tiles, back, {range});
  };
  std::thread other{there_and_back, tile_row_range{0, 13}};
  there_and_back({.first = 13});
  other.join();
  CHECK(tiles == expected);
  CHECK(back == matrix);
}

TEST_CASE("a range writes only its own tiles") {
  const tiling shape{.rows = 96, .columns = 32, .matrix_format = UInt8};
  bytes tiles(3072);
  tilize(shape, bytes(3072, 1), tiles, {.tile_rows = {1, 1}});
  bytes expected(3072);
  std::fill_n(expected.begin() + 1024, 1024, 1);
  CHECK(tiles == expected);
}

TEST_CASE("an empty matrix needs no buffers, and no time") {
  bytes none;
  for (const tiling shape : {tiling{0, 5}, tiling{SIZE_MAX, 0}}) {
    CHECK(shape.matrix_bytes() + shape.tiled_bytes() == 0);
    CHECK_NOTHROW(tilize(shape, none, none));
    CHECK_NOTHROW(untilize(shape, none, none));
  }
}

TEST_CASE("a bad call is refused by name, and writes nothing") {
  const bytes in(4096, 1);
  bytes out(4096);
  const tiling tile{32, 32};
  CHECK_THROWS_WITH(tilize({33, 32}, in, out),
                    "tilize: the input buffer has 4096 bytes, and the shape needs 4224");
  CHECK_THROWS_WITH(tilize({1, 33}, in, out),
                    "tilize: the output buffer has 4096 bytes, and the shape needs 8192");
  CHECK_THROWS_WITH(untilize({1, 33}, in, out),
                    "untilize: the input buffer has 4096 bytes, and the shape needs 8192");
  CHECK_THROWS_WITH(tilize(tile, out, out), "tilize: the input and the output overlap");
  CHECK_THROWS_WITH(tilize({32, 32, Float16_b, Float16}, in, out),
                    "tilize: there is no conversion from Float16_b to Float16");
  CHECK_THROWS_WITH(tilize({32, 32, Float32, Float16, number_rule::twice}, in, out),
                    "tilize: there is no conversion from Float32 to Float16 under this rule");
  CHECK_THROWS_WITH(tilize({32, 32, static_cast<data_format>(99)}, in, out),
                    "tilize: there is no conversion from unknown to unknown");
  CHECK_THROWS_WITH(tilize({32, 32, Bfp8_b, Float32}, in, out),
                    "tilize: a block format exists only as tiles");
  CHECK_THROWS_WITH(tilize({.rows = 2, .columns = 8, .row_pitch = 7}, in, out),
                    "tilize: row_pitch is less than columns");
  CHECK_THROWS_WITH(
      tilize({.rows = 2, .columns = 8, .matrix_format = UInt8, .padding = 256}, in, out),
      "tilize: padding is wider than a datum of the matrix");
  CHECK_THROWS_WITH(tilize({SIZE_MAX / 2, 4}, in, out),
                    "tiling: the matrix is larger than memory can be");
  CHECK_THROWS_WITH(tilize(tile, in, out, {.tile_rows = {2}}),
                    "tile_rows.first = 2 is outside 0..1");
  CHECK_THROWS_WITH(tilize(tile, in, out, {.tile_rows = {0, 2}}),
                    "tile_rows.count = 2 is outside 0..1");
  const auto absent = is_available(vector_path::neon) ? vector_path::avx2 : vector_path::neon;
  CHECK_THROWS_WITH(tilize(tile, in, out, {.path = absent}),
                    doctest::Contains("this processor cannot run that vector path"));
  CHECK(out == bytes(4096));
}
