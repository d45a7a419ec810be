// Whole kernels under kernel_test, against results worked out here.

#include "blackhole_kernel.hpp"
#include "earlier_kernel.hpp"
#include "jobs.hpp"
#include "later_kernel.hpp"
#include "wormhole_kernel.hpp"

#include <support/files.hpp>
#include <tilehal/tensix/kernel_test.hpp>
#include <tilehal/tensix/mock_tile.hpp>
#include <tilehal/tensix/simulator.hpp>
#include <tilehal/tile/tilize.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <random>

#include <unistd.h>

using namespace tilehal;
using enum data_format;
using std::size_t;
using tensix::blackhole_a0;
using tensix::wormhole_b0;

namespace {

using halves = std::vector<std::uint16_t>;
using words = std::vector<std::uint32_t>;

/// Positive numbers near 1 that every path of their format keeps. Their low `zeros` bits are clear.
template <class T> std::vector<T> numbers(size_t count, unsigned zeros = 0) {
  std::minstd_rand random{static_cast<std::uint32_t>(count)};
  std::vector<T> datums(count);
  constexpr unsigned unused = 32 - 8 * sizeof(T);
  for (T& datum : datums)
    datum = static_cast<T>((0x3C00'0000 + (random() & 0x3FF'FFFF)) >> unused >> zeros << zeros);
  return datums;
}

/// The matrix whose datum (row, column) is `at(row, column)`.
template <class T> std::vector<T> matrix_of(size_t rows, size_t columns, auto at) {
  std::vector<T> datums(rows * columns);
  for (size_t i = 0; i < datums.size(); ++i)
    datums[i] = static_cast<T>(at(i / columns, i % columns));
  return datums;
}

/// A matrix after a trip through tiles of `format`, by the host's own conversions.
halves through(data_format format, const halves& matrix, size_t columns) {
  const tiling shape{matrix.size() / columns, columns, Float16_b, format, number_rule::device};
  std::vector<std::byte> tiles(shape.tiled_bytes());
  halves result(matrix.size());
  tilize(shape, matrix, tiles);
  untilize(shape, tiles, result);
  return result;
}

halves column_maximums(const halves& data, size_t first, size_t columns) {
  return matrix_of<std::uint16_t>(1, columns, [&](size_t, size_t column) {
    const auto at = [&](size_t row) { return data[first + row * columns + column]; };
    return std::max({at(0), at(1), at(2), at(3)});
  });
}

/// A test of either kernel. With a simulator, each run is repeated there and must match the
/// model's.
template <class Chip> struct bench : tensix::kernel_test<Chip> {
  static inline std::function<void(tensix::kernel_test<Chip>&, const std::string&)> simulate;

  void run_job(job which, std::uint32_t count,
               std::initializer_list<std::uint32_t> outputs = {16}) {
    const bool later = which >= job::helper_tilize;
    this->arguments = {static_cast<std::uint32_t>(which), count};
    this->run(later ? later_kernel : earlier_kernel);
    if (!simulate)
      return;
    tensix::kernel_test<Chip> again = *this;
    simulate(again, later ? "later_kernel" : "earlier_kernel");
    if (which == job::copy_together)
      CHECK(again.pages_left(0) == this->pages_left(0));
    for (const std::uint32_t cb : outputs)
      CHECK((again.result(cb) == this->result(cb)));
  }

  [[nodiscard]] halves rows() const { return this->template result<std::uint16_t>(16); }

  template <class T = std::uint16_t>
  [[nodiscard]] std::vector<T> tiles(size_t columns, std::uint32_t cb = 16) const {
    return this->template result_from_tiles<T>(cb, columns);
  }
};

/// Untilizes, transposes and swaps faces in one format. A transpose needs `zeros` low bits clear.
template <class Chip, class T> void check_format(data_format format, unsigned zeros = 0) {
  INFO(doctest::String{format_name(format)});
  const auto wide = numbers<T>(size_t{64} * 32 * 17);
  bench<Chip> test;
  test.input_as_tiles(0, {17, format}, wide, size_t{32} * 17);
  test.output(16, {34, format});
  test.run_job(job::untilize, 17);
  CHECK((test.template result<T>(16) == wide));

  auto tall = numbers<T>(size_t{96} * 32, zeros);
  if (format == UInt32 || format == Int32) {
    // Any bits, and halves that would be flushed or changed if they were taken for floats.
    std::ranges::generate(tall,
                          [random = std::mt19937{}]() mutable { return static_cast<T>(random()); });
    constexpr std::uint32_t odd[] = {0, 1, 0x7F, 0x4400, 0x7F80, 0x7FC1, 0x8000, 0xFF00, 0xFFFF};
    for (size_t i = 0; i < 81; ++i)
      tall[37 * i] = static_cast<T>(odd[i / 9] << 16 | odd[i % 9]);
  }
  test.input_as_tiles(0, {1, format}, tall, 32);
  test.output(16, {1, format});
  test.run_job(job::swap_faces, 3);
  CHECK((test.template tiles<T>(32) == matrix_of<T>(96, 32, [&](size_t r, size_t c) {
           return tall[(r / 32 * 32 + c / 16 * 16 + r % 16) * 32 + r / 16 % 2 * 16 + c % 16];
         })));
  test.run_job(job::transpose, 3);
  CHECK((test.template tiles<T>(32) == matrix_of<T>(96, 32, [&](size_t r, size_t c) {
           return tall[(r / 32 * 32 + c) * 32 + r % 32];
         })));
}

template <class Chip> void check_shared_exponents(data_format format) {
  INFO(doctest::String{format_name(format)});
  const halves matrix = numbers<std::uint16_t>(size_t{64} * 96);
  const halves stored = through(format, matrix, 96);
  bench<Chip> test;
  test.input_as_tiles(0, {3, format}, matrix, 96);
  test.output(16, {3});
  test.run_job(job::pack_untilize, 2);
  CHECK((test.rows() == stored));

  test.output(16, {3, Float32});
  test.run_job(job::pack_untilize, 2);
  CHECK((test.template result<std::uint32_t>(16) ==
         matrix_of<std::uint32_t>(64, 96,
                                  [&](size_t r, size_t c) { return stored[r * 96 + c] << 16; })));

  for (const data_format output : {Float16_b, Bfp8_b, Bfp4_b}) {
    test.output(16, {1, output});
    test.run_job(job::transpose, 6);
    const halves turned = matrix_of<std::uint16_t>(64, 96, [&](size_t r, size_t c) {
      return stored[(r / 32 * 32 + c % 32) * 96 + c / 32 * 32 + r % 32];
    });
    CHECK((test.tiles(96) == through(output, turned, 96)));
  }
}

/// Tiles are a page apart where each page is a tile and 32 bytes more.
template <class Chip> void check_padded_pages() {
  const auto padded = [](halves datums) {
    for (size_t end = datums.size(); end != 0; end -= 1024)
      datums.insert(datums.begin() + static_cast<std::ptrdiff_t>(end), 16, 0);
    return datums;
  };
  const halves matrix = numbers<std::uint16_t>(size_t{32} * 96);
  halves tiles(matrix.size());
  tilize({32, 96, Float16_b}, matrix, tiles);
  const tensix::buffer_shape shape{3, Float16_b, 2080};
  bench<Chip> test;
  test.input(0, shape, padded(tiles));
  test.output(16, {3});
  test.run_job(job::pack_untilize, 1);
  CHECK((test.rows() == matrix));

  test.output(16, shape);
  test.run_job(job::copy_together, 3);
  CHECK((test.rows() == padded(tiles)));
  CHECK(test.pages_left(0) == 0);
  test.input(0, {2, Float16_b, 2080}, padded(tiles));
  test.run_job(job::copy_together, 1);
  CHECK(test.pages_left(0) == 2); // one is waiting, and one was never fed

  test.input(0, shape, padded(matrix));
  test.run_job(job::tilize_singly, 3);
  tilize({96, 32, Float16_b}, matrix, tiles);
  CHECK((test.rows() == padded(tiles)));
}

template <class Chip> void check_earlier_calls() {
  check_format<Chip, std::uint16_t>(Float16_b);
  check_format<Chip, std::uint16_t>(Float16);
  check_format<Chip, std::uint16_t>(UInt16);
  check_format<Chip, std::uint32_t>(Float32, 13);
  check_format<Chip, std::uint32_t>(UInt32);
  check_format<Chip, std::uint32_t>(Int32);
  check_format<Chip, std::uint8_t>(UInt8);
  check_shared_exponents<Chip>(Bfp8_b);
  check_shared_exponents<Chip>(Bfp4_b);

  const halves tall = numbers<std::uint16_t>(size_t{96} * 32);
  bench<Chip> test;
  test.input_as_tiles(0, {}, tall, 32);
  test.output(16, {6, Float16_b, 512});
  test.run_job(job::narrow_rows, 0);
  halves narrow;
  for (size_t tile = 0; tile < 3; ++tile)
    for (size_t i = 0, width = 8 * (tile + 1); i < 32 * width; ++i)
      narrow.push_back(tall[(32 * tile + i % width) * 32 + i / width]);
  CHECK((test.rows() == narrow));

  const halves first(tall.begin(), tall.begin() + 1024);
  const halves second(tall.begin() + 1024, tall.begin() + 2048);
  halves tile_then_rows(1024);
  tilize({32, 32, Float16_b}, first, tile_then_rows);
  tile_then_rows.insert(tile_then_rows.end(), tall.begin() + 2048, tall.end());
  test.input(0, {}, tile_then_rows);
  test.input_as_tiles(1, {1, Bfp8_b}, second, 32);
  test.output(16, {2});
  test.output(17, {2, Bfp8_b});
  test.run_job(job::change_formats, 0, {16, 17});
  halves both = through(Bfp8_b, second, 32);
  both.insert(both.begin(), first.begin(), first.end());
  CHECK((test.tiles(32) == both));
  CHECK((test.tiles(32, 17) == through(Bfp8_b, tall, 32)));

  const halves windows = numbers<std::uint16_t>(size_t{3} * 256);
  test.input(0, {1, Float16_b, 512}, windows);
  test.input(1, {}, halves(1024, 0x3F80));
  test.output(16, {1, Float16_b, 3 * 128});
  test.run_job(job::pool_to_rows, 3);
  halves pooled;
  for (size_t window = 0; window < 3; ++window)
    std::ranges::copy(column_maximums(windows, 256 * window, window == 2 ? 32 : 64),
                      std::back_inserter(pooled));
  pooled.resize(size_t{3} * 64);
  CHECK((test.rows() == pooled));
  test.output(16, {1, Float16_b, 2 * 128});
  CHECK_THROWS_WITH(test.run_job(job::pool_to_rows, 3),
                    doctest::Contains("block_c_index (up to the end of ocb) = 2 is outside 0..1"));

  halves few = numbers<std::uint16_t>(size_t{5} * 96);
  test.input(0, {32, Float16_b, 192}, few);
  test.output(16, {3});
  test.run_job(job::short_strip, 5);
  few.resize(size_t{32} * 96);
  CHECK((test.tiles(96) == few));
  test.input(0, {5, Float16_b, 192}, std::span{few}.first(size_t{5} * 96));
  test.run_job(job::short_strip, 5, {}); // the other rows are whatever L1 holds
  CHECK(std::equal(few.begin(), few.begin() + std::ptrdiff_t{5} * 96, test.tiles(96).begin()));

  // Input and output are each larger than L1, and go through buffers that wrap.
  const halves large = numbers<std::uint16_t>(size_t{32} * 96 * 260);
  test.input_as_tiles(0, {9}, large, 96);
  test.output(16, {6});
  test.run_job(job::pack_untilize, 260);
  CHECK((test.rows() == large));

  check_padded_pages<Chip>();
}

template <class Chip> void check_later_calls() {
  const halves matrix = numbers<std::uint16_t>(size_t{64} * 96);
  bench<Chip> test;
  test.input(0, {3}, matrix);
  test.output(16, {3});
  test.run_job(job::helper_tilize, 2);
  CHECK((test.tiles(96) == matrix));

  test.input(0, {32, Float16_b, 192}, std::span{matrix}.first(size_t{39} * 96));
  test.common_arguments = {0, 39};
  test.run_job(job::helper_short_strip, 2);
  CHECK(
      std::equal(matrix.begin(), matrix.begin() + std::ptrdiff_t{39} * 96, test.tiles(96).begin()));

  test.input(0, {6}, matrix);
  test.output(16, {6});
  test.run_job(job::tile_indices, 0);
  CHECK((test.tiles(96) == matrix_of<std::uint16_t>(64, 96, [&](size_t r, size_t c) {
           return matrix[(r + 32) % 64 * 96 + c];
         })));

  // The helper never cuts for Float32 output, and a cut does not change how Float16_b is rounded.
  // Only the fast tilize itself, further down, shows the cut.
  const words exact = numbers<std::uint32_t>(size_t{64} * 96);
  test.input(2, {3, Float32}, exact);
  test.output(16, {3, Float32});
  test.run_job(job::helper_float32, 0);
  CHECK((test.template tiles<std::uint32_t>(96) == exact));
  test.output(16, {3});
  test.run_job(job::helper_float32, 0);
  CHECK((test.tiles(96) == matrix_of<std::uint16_t>(64, 96, [&](size_t r, size_t c) {
           return (exact[r * 96 + c] + 0x8000) >> 16;
         })));
  test.input(0, {6, Float32}, exact);
  test.output(16, {6, Float32});
  test.run_job(job::tile_indices, 0);
  CHECK((test.template tiles<std::uint32_t>(96) ==
         matrix_of<std::uint32_t>(64, 96, [&](size_t r, size_t c) {
           return exact[(r + 32) % 64 * 96 + c] & 0xFFFF'E000;
         })));

  const halves wide = numbers<std::uint16_t>(size_t{64} * 320);
  test.input_as_tiles(0, {5}, wide, 320);
  test.output(16, {10});
  test.run_job(job::helper_untilize, 2);
  CHECK((test.rows() == wide));

  const halves two = numbers<std::uint16_t>(2048);
  test.input_as_tiles(0, {2}, two, 32);
  test.output(16, {});
  test.run_job(job::second_dst_tile, two[1034] | std::uint32_t{two[1035]} << 16);
  CHECK((test.rows() == halves(two.begin() + 1024, two.end())));

  test.input(0, {1, Float16_b, 512, 4, 2}, two);
  test.input(1, {}, halves(1024, 0x3F80));
  test.output(16, {1, Float16_b, 128, 1, 2});
  test.run_job(job::pool_by_buffer, 8);
  halves pooled;
  for (size_t window = 0; window < 8; ++window)
    std::ranges::copy(column_maximums(two, 256 * window, 64), std::back_inserter(pooled));
  CHECK((test.rows() == pooled));

  const halves three = numbers<std::uint16_t>(3072);
  test.input_as_tiles(0, {3}, three, 32);
  test.output(16, {3});
  test.run_job(job::transpose_three, 0);
  CHECK((test.tiles(32) == matrix_of<std::uint16_t>(96, 32, [&](size_t r, size_t c) {
           return three[((r / 32 + 1) % 3 * 32 + c) * 32 + r % 32];
         })));
}

/// How many pages chip_kernel.cpp pushes when `run(test)` runs it.
template <class Chip> size_t pages_for_chip(auto run) {
  tensix::kernel_test<Chip> test;
  test.output(16, {2});
  test.arguments = {0};
  run(test);
  return test.result(16).size() / 2048;
}

template <class Chip>
void check_on_simulator(const char* variable, const char* suffix, auto tiles) {
  const char* library = std::getenv(variable);
  if (library == nullptr || *library == '\0') {
    std::printf("skipped: %s does not name a libttsim.so\n", variable);
    std::exit(77);
  }
  tensix::simulator chip{library, Chip{}};
  tensix::noc noc{chip, Chip{}};
  const auto tile = open(noc, tiles, {.column = 2, .row = 3});
  bench<Chip>::simulate = [&](tensix::kernel_test<Chip>& test, const std::string& kernel) {
    test.run(tile, support::read_file(IMAGES + kernel + suffix), attempts{5000});
  };
  check_earlier_calls<Chip>();
  check_later_calls<Chip>();

  tensix::kernel_test<Chip> bare;
  CHECK_THROWS_WITH(bench<Chip>::simulate(bare, "earlier_kernel"),
                    "firmware: get_arg_val: index: the kernel was given no such arguments");
  bare.arguments = {0};
  CHECK_THROWS_WITH(bench<Chip>::simulate(bare, "earlier_kernel"),
                    "firmware: get_arg_val: index = 1 is outside 0..0");
  if constexpr (std::same_as<Chip, blackhole_a0>)
    CHECK(pages_for_chip<Chip>(
              [](auto& test) { bench<Chip>::simulate(test, "blackhole_kernel"); }) == 2);
  bench<Chip>::simulate = nullptr;
}

}

TEST_CASE("the calls of tt-metal 0.59 rearrange data on both models") {
  check_earlier_calls<wormhole_b0>();
  check_earlier_calls<blackhole_a0>();
}

TEST_CASE("the later calls rearrange data on both models") {
  check_later_calls<wormhole_b0>();
  check_later_calls<blackhole_a0>();
}

TEST_CASE("a kernel that is built for one chip sees that chip's macro") {
  CHECK(pages_for_chip<wormhole_b0>([](auto& test) { test.run(wormhole_kernel); }) == 1);
  CHECK(pages_for_chip<blackhole_a0>([](auto& test) { test.run(blackhole_kernel); }) == 2);
}

TEST_CASE("an engine with one path transposes Float32 without cutting it") {
  tensix::mock_tile tile{wormhole_b0{}};
  tensix::engine<mock, wormhole_b0{}, tensix::path_for(Float32, Float32)> engine{tile.bus};
  const ckernel::scoped_engine bound{engine};
  const words faces = numbers<std::uint32_t>(1024);
  tile.coprocessor.write_l1(0x2'0000, faces.data(), 4096);
  ckernel::cb_configure(0, {0x2'0000, 4096, 1, Float32});
  ckernel::cb_configure(16, {0x3'0000, 4096, 1, Float32});
  ckernel::cb_push_back(0, 1);
  const words arguments{static_cast<std::uint32_t>(job::transpose), 1};
  ckernel::set_runtime_args(arguments);
  earlier_kernel();
  words turned(1024);
  tile.coprocessor.read_l1(0x3'0000, turned.data(), 4096);
  size_t wrong = 0;
  for (size_t i = 0; i < 1024; ++i)
    wrong +=
        turned[tiled_index(i / 32, i % 32, 32)] != faces[tiled_index(i % 32, i / 32, 32)] ? 1U : 0U;
  CHECK(wrong == 0);
}

TEST_CASE("wormhole simulator: the same bytes as the model") {
  check_on_simulator<wormhole_b0>("TILEHAL_TTSIM", "_wormhole.bin", wormhole::tensix);
}

TEST_CASE("blackhole simulator: the same bytes as the model") {
  check_on_simulator<blackhole_a0>("TILEHAL_TTSIM_BLACKHOLE", "_blackhole.bin", blackhole::tensix);
}

TEST_CASE("a test that is set up wrongly says how") {
  using doctest::Contains;
  bench<wormhole_b0> test;
  const halves matrix(1024);
  CHECK_THROWS_WITH(test.output(32, {}), Contains("cb = 32 is outside 0..31"));
  CHECK_THROWS_WITH(test.output(0, {0}), Contains("pages = 0"));
  CHECK_THROWS_WITH(test.output(0, {1, Float16_b, 24}), Contains("not a multiple of 16"));
  CHECK_THROWS_WITH(test.input_as_tiles(0, {}, matrix, 100), Contains("whole number of such rows"));
  CHECK_THROWS_WITH(test.input_as_tiles(0, {1, Float32}, matrix, 32),
                    Contains("do not have the size"));
  CHECK_THROWS_WITH(test.scratch(0, {1, Float16_b, 16}, matrix), Contains("bytes of the contents"));
  CHECK_THROWS_WITH((void)test.result(16), Contains("it is not an output"));

  test.input(0, {}, matrix);
  test.output(16, {});
  CHECK_THROWS_WITH(test.run_job(job::transpose, 2), Contains("it would wait for ever"));
  CHECK_THROWS_WITH((void)test.rows(), Contains("no run has succeeded"));
  test.arguments = {0};
  CHECK_THROWS_WITH(test.run(earlier_kernel), Contains("get_arg_val: index = 1 is outside 0..0"));
  test.run_job(job::transpose, 1);
  CHECK_THROWS_WITH((void)test.tiles(64), Contains("rows of tiles that wide"));

  test.scratch(5, {699});
  CHECK_THROWS_WITH(test.run_job(job::transpose, 1), Contains("the buffers do not fit L1"));
  test.scratch(5, {698});
  CHECK_NOTHROW(test.run_job(job::transpose, 1));
  CHECK_THROWS_WITH(test.input(0, {.sharded = true}, halves(2048)),
                    Contains("bytes of the contents"));
}

TEST_CASE("DPRINT prints to standard output") {
  const support::scratch_folder folder;
  std::fflush(stdout);
  const int saved = dup(STDOUT_FILENO);
  std::FILE* file = std::fopen(folder.path("printed").c_str(), "w");
  REQUIRE(file != nullptr);
  dup2(fileno(file), STDOUT_FILENO);
  bench<wormhole_b0>{}.run_job(job::print, 7);
  dup2(saved, STDOUT_FILENO);
  close(saved);
  std::fclose(file);
  CHECK(support::read_file(folder.path("printed")) == "count 7 -3 1.5\n  ff ffffffff 0.50\n");
}

TEST_CASE("a scratch buffer's contents are there for the kernel to push") {
  const halves shard = numbers<std::uint16_t>(1024);
  bench<wormhole_b0> test;
  test.scratch(0, {}, shard);
  test.output(16, {});
  test.arguments = {static_cast<std::uint32_t>(job::swap_faces), 1};
  test.run([] {
    ckernel::cb_push_back(0, 1);
    earlier_kernel();
  });
  CHECK(test.rows()[256] == shard[512]);
}
