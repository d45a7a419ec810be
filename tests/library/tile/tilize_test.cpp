#include "path_comparison.hpp"
#include "paths.hpp"
#include "recordings.hpp"

#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cmath>
#include <numeric>
#include <thread>
#include <vector>

#include <sys/mman.h>

using namespace tilehal;
using enum data_format;
using recorded::bytes;

static_assert(readable_buffer<const float[4]> && !writable_buffer<const float[4]>);
static_assert(writable_buffer<std::vector<float>&> && writable_buffer<std::span<std::byte>>);
static_assert(!readable_buffer<float*> && !readable_buffer<std::vector<std::vector<float>>>);

namespace {

template <class T> std::vector<T> counting(std::size_t size) {
  std::vector<T> values(size);
  std::iota(values.begin(), values.end(), T{1});
  return values;
}

std::string description(const tiling& shape) {
  return std::string{format_name(shape.matrix_format)} + " and " + format_name(shape.tile_format) +
         " by " + rule_name(shape.rule) + ", " + std::to_string(shape.rows) + "x" +
         std::to_string(shape.columns) + " in tiles of " + std::to_string(shape.tile.height) + "x" +
         std::to_string(shape.tile.width);
}

/// The bits that pad a matrix of one datum.
std::uint32_t padding_bits(data_format format, padding_value padding) {
  const std::uint32_t datum[1] = {};
  bytes tile(4096);
  tilize({.rows = 1, .columns = 1, .matrix_format = format, .padding = padding}, datum, tile);
  std::uint32_t bits = 0;
  std::memcpy(&bits, &tile[tile_bytes(format) - datum_bytes(format)], datum_bytes(format));
  return bits;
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
    comparison::against_plain compared{path};
    const bool same = compared.all_patterns() && compared.random_tensors();
    CHECK_MESSAGE(same, description(compared.last_shape), ", back: ", compared.last_was_untilize);
  }
}

#if defined(__x86_64__)
TEST_CASE("the processor's rounding mode and its treatment of denormals change no result") {
  const unsigned before = __builtin_ia32_stmxcsr();
  __builtin_ia32_ldmxcsr(before | 0xE040); // towards zero, with denormals read and written as zero
  const bool same = comparison::against_plain{best_vector_path()}.all_patterns(1);
  __builtin_ia32_ldmxcsr(before);
  CHECK(same);
}
#endif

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

TEST_CASE("each matrix of a batch is padded by itself, and the gaps between rows are left alone") {
  tiling one{.rows = 21, .columns = 40, .matrix_format = UInt16, .row_pitch = 41, .padding = 9.0};
  one.tile = {.height = 16, .transpose_within_face = true};
  tiling three = one;
  three.batch = 3;
  CHECK(three.tile_rows() == 6);
  const auto tensor = counting<std::uint16_t>(three.matrix_bytes() / 2);
  REQUIRE(tensor.size() == 62 * 41 + 40);

  for (const vector_path path : available_paths()) {
    bytes expected(three.tiled_bytes());
    std::vector<std::uint16_t> expected_back(tensor.size());
    for (std::size_t i = 0; i < 3; ++i) {
      const std::span tiles = std::span{expected}.subspan(i * one.tiled_bytes());
      tilize(one, std::span{tensor}.subspan(i * 21 * 41), tiles);
      untilize(one, tiles, std::span{expected_back}.subspan(i * 21 * 41));
    }
    bytes tiles(three.tiled_bytes());
    tilize(three, tensor, tiles, {{0, 3}, path});
    tilize(three, tensor, tiles, {{3}, path});
    CHECK(tiles == expected);
    std::vector<std::uint16_t> back(tensor.size());
    untilize(three, tiles, back, {.path = path});
    CHECK(back == expected_back);
  }
}

TEST_CASE("a tensor's leading dimensions become the batch") {
  const auto sizes = [](const tiling& shape) {
    return std::array<std::size_t, 4>{shape.batch, shape.rows, shape.columns, shape.row_pitch};
  };
  using four = std::array<std::size_t, 4>;
  CHECK(sizes(tiling{}.for_tensor({2, 3, 100, 70})) == four{6, 100, 70, 70});
  CHECK(sizes(tiling{}.for_tensor(std::vector<std::int64_t>{5})) == four{1, 1, 5, 5});
  CHECK(tiling{}.for_tensor({2, 3, 100, 70}).tiled_bytes() == 6 * 12 * 4096);
  CHECK_THROWS_WITH((void)tiling{}.for_tensor(std::array{-1, 5}),
                    doctest::Contains("a tensor's dimension = -1 is outside"));
  CHECK_THROWS_WITH((void)tiling{}.for_tensor({SIZE_MAX, 2, 1, 1}),
                    "tiling: the matrix is larger than memory can be");
}

TEST_CASE("padding is a number in the matrix's format, or explicit bits") {
  CHECK(padding_bits(Float32, 7.0F) == 0x40E0'0000);
  CHECK(padding_bits(Float16_b, 7.0F) == 0x40E0);
  CHECK(padding_bits(Float16, -7.0) == 0xC700);
  CHECK(padding_bits(Float16_b, -HUGE_VAL) == 0xFF80);
  CHECK(padding_bits(Lf8, 7.0) == 0x47);
  CHECK(padding_bits(Int8, -7.0) == 0xF9);
  CHECK(padding_bits(UInt32, 4e9) == 4'000'000'000);
  CHECK(padding_bits(Int32, -1) == 0xFFFF'FFFF);
  CHECK(padding_bits(Int8, -1) == 0xFF);
  CHECK(padding_bits(Int8, 0x80) == 0x80);
  CHECK(padding_bits(Float16, 0) == 0);
  CHECK(padding_bits(Float32, padding_value::from_bits(7)) == 7);
  const std::pair<data_format, padding_value> unfit[] = {
      {Float32, 1e39}, {Float16, 65520.0}, {Lf8, 9.0},   {UInt8, 256.0},
      {UInt16, -1},    {Int8, -129},       {Int32, 0.5}, {Int32, NAN}};
  for (const auto& number : unfit)
    CHECK_THROWS_WITH(padding_bits(number.first, number.second),
                      "padding: the matrix's format cannot hold this number");
  const char* too_wide = "padding: it is wider than a datum of the matrix";
  CHECK_THROWS_WITH(padding_bits(UInt8, 256), too_wide);
  CHECK_THROWS_WITH(padding_bits(UInt32, std::int64_t{1} << 32), too_wide);
  CHECK_THROWS_WITH(padding_bits(Float16_b, padding_value::from_bits(0x3F80'0000)), too_wide);
}

TEST_CASE("a floating format takes no integer but 0 as padding") {
  CHECK_THROWS_WITH(padding_bits(Float32, 1),
                    "padding: an integer is ambiguous for Float32: write 1.0 for the number, or "
                    "padding_value::from_bits(1) for the bits");
  for (const data_format format : {Float16, Float16_b, Lf8})
    CHECK_THROWS_WITH(padding_bits(format, -1), doctest::Contains("write -1.0 for the number"));
}

TEST_CASE("with no rule named, weights are rounded as tt-metal or IEEE 754 rounds them") {
  const std::vector weights{1.0F, 0.7F, 1.00390625F, 4.5e-5F};
  const auto through = [&](data_format format, vector_path path) {
    const tiling shape{.rows = 1, .columns = 4, .tile_format = format};
    bytes tiles(shape.tiled_bytes());
    std::vector<float> back(4);
    tilize(shape, weights, tiles, {.path = path});
    untilize(shape, tiles, back, {.path = path});
    return back;
  };
  for (const vector_path path : available_paths()) {
    CHECK(through(Bfp4_b, path) == std::vector{1.0F, 0.75F, 1.0F, 0.0F});
    CHECK(through(Float16_b, path)[2] == 1.0F);
    CHECK(through(Float16, path)[3] == 755 * 0x1p-24F);
  }
}

TEST_CASE("row_pitch and tile_format follow columns and matrix_format until they are set") {
  tiling shape = tiling{}.for_tensor({2, 64});
  shape.columns = 3;
  shape.matrix_format = UInt8;
  CHECK((shape.row_pitch == 3U && shape.tile_format == UInt8));
  bytes tile(shape.tiled_bytes());
  REQUIRE(tile.size() == 1024);
  tilize(shape, counting<std::uint8_t>(6), tile);
  CHECK(tile[tiled_index(1, 0)] == 4);

  tiling copy = shape;
  copy.columns = 9;
  CHECK((copy.row_pitch == 9U && shape.row_pitch == 3U));

  // A member that is given another tiling's has been set.
  tiling part{.columns = 2, .tile_format = shape.tile_format, .row_pitch = shape.row_pitch};
  CHECK((part.row_pitch == 3U && part.tile_format == UInt8));
  part.row_pitch = 2;
  part.columns = 1;
  CHECK(part.row_pitch == 2U);
  static_assert(tiling{.rows = 2, .columns = 3}.matrix_bytes() == 24);
}

TEST_CASE("infinity or NaN may pad a block format only where it shares no exponent with data") {
  const std::vector<float> ones(1024, 1);
  bytes tile(1088);
  const auto refused = doctest::Contains("padding of infinity or NaN would take a block's shared");
  tiling shape{.rows = 20, .columns = 20, .tile_format = Bfp8_b, .padding = -HUGE_VALF};
  CHECK_THROWS_WITH(tilize(shape, ones, tile), refused);
  CHECK_THROWS_WITH(tilize({20, 20, Float16_b, Bfp4_b, {}, 20, NAN}, ones, tile), refused);

  shape.columns = 16;
  tilize(shape, ones, tile);
  std::vector<float> back(1024);
  untilize({32, 32, Float32, Bfp8_b}, tile, back);
  CHECK((back[15] == 1 && back[16] == -HUGE_VALF && back[std::size_t{20} * 32] == -HUGE_VALF));

  shape.tile.transpose_within_face = true; // a block is now part of a column
  CHECK_THROWS_WITH(tilize(shape, ones, tile), refused);
}

// The sanitizers cannot see the loads that are written in assembly.
TEST_CASE("no path reads past the end of its input") {
  constexpr std::size_t size = 1 << 16;
  void* mapped =
      mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  REQUIRE((mapped != MAP_FAILED));
  const std::span guarded{static_cast<const std::uint8_t*>(mapped), size};
  REQUIRE(mprotect(static_cast<std::uint8_t*>(mapped) + size, size, PROT_NONE) == 0);
  bytes out(size);
  for (tiling shape :
       {tiling{0, 0, Float16_b, Bfp4_b}, tiling{0, 0, Float32, Bfp8_b},
        tiling{0, 0, Float16, Float32}, tiling{0, 0, Int8, Int8, number_rule::device}})
    for (const tile_shape tile : {tile_shape{}, tile_shape{1, 16}, tile_shape{2, 32},
                                  tile_shape{4, 16}, tile_shape{16, 16, true}})
      for (const std::size_t columns : {1U, 33U, 64U, 96U})
        for (const vector_path path : available_paths()) {
          shape.tile = tile;
          shape = shape.for_tensor({32, columns});
          tilize(shape, guarded.last(shape.matrix_bytes()), out, {.path = path});
          untilize(shape, guarded.last(shape.tiled_bytes()), out, {.path = path});
        }
  CHECK(out == bytes(size));
  munmap(mapped, 2 * size);
}

TEST_CASE("numbers that a tile format holds exactly survive the round trip") {
  std::vector<float> matrix(std::size_t{40} * 50);
  for (std::size_t i = 0; i < matrix.size(); ++i)
    matrix[i] = (static_cast<float>(i * 7 % 15) - 7) * static_cast<float>(1U << i / 50 % 8);
  for (const data_format format : {Float16_b, Float16, Bfp8_b, Bfp4_b})
    for (const number_rule rule : number_rules) {
      if (find_conversion(Float32, format, rule) == nullptr)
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
  for (const tiling& shape :
       {tiling{0, 5}, tiling{SIZE_MAX, 0}, tiling{5, 5}.for_tensor({0, 5, 5})}) {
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
  CHECK_THROWS_WITH(tilize({32, 32, Int32, Float16}, in, out),
                    "tilize: there is no conversion from Int32 to Float16");
  CHECK_THROWS_WITH(tilize({32, 32, Float32, Float16_b, number_rule::tt_metal}, in, out),
                    "tilize: there is no conversion from Float32 to Float16_b under the rule "
                    "tt_metal; ieee has one");
  CHECK_THROWS_WITH(tilize({.rows = 2, .columns = 8, .tile = {0, 32}}, in, out),
                    "tiling: a tile's height must be 1, 2, 4, 8, 16 or 32");
  CHECK_THROWS_WITH(untilize({.rows = 2, .columns = 8, .tile = {32, 8}}, in, out),
                    "tiling: a tile's width must be 16 or 32");
  CHECK_THROWS_WITH(tilize({.rows = 2, .columns = 8, .tile = {8, 32, true}}, in, out),
                    "tiling: transpose_within_face needs a tile that is 16 or 32 rows high");
  CHECK_THROWS_WITH(tilize({32, 32, static_cast<data_format>(99)}, in, out),
                    "tilize: there is no conversion from unknown to unknown");
  CHECK_THROWS_WITH(tilize({32, 32, Bfp8_b, Float32}, in, out),
                    "tilize: a block format exists only as tiles");
  CHECK_THROWS_WITH(tilize({.rows = 2, .columns = 8, .row_pitch = 7}, in, out),
                    "tilize: row_pitch is less than columns");
  CHECK_THROWS_WITH(tilize({.rows = 2, .columns = 8, .padding = 1}, in, out),
                    doctest::Contains("an integer is ambiguous"));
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
