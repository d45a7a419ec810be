// Host tilize beside memcpy of its input. Each benchmark OPERATION/BYTES/SHAPE has the baseline
// memcpy/BYTES/SHAPE, where BYTES is the size of a matrix datum. Names that start with "table/" are
// the headline figures; those with "sweep/" go from one tile to far past the last cache.

#include <tilehal/tile/tilize.hpp>

#include <benchmark/benchmark.h>

#include <cstring>
#include <random>
#include <string>
#include <vector>

namespace {

using tilehal::data_format;
using tilehal::tiling;
using tilehal::vector_path;

constexpr std::size_t buffer_bytes = std::size_t{128} << 20;

/// Every benchmark uses the same two buffers, aligned as the allocator left them, so that they
/// differ in nothing but their work.
std::span<const std::byte> input() {
  static const std::vector<std::uint64_t> words = [] {
    std::vector<std::uint64_t> random(buffer_bytes / sizeof(std::uint64_t));
    std::mt19937_64 next{1};
    for (std::uint64_t& word : random) // finite numbers near 1, as Float32 and as Float16_b
      word = (next() & 0x83FF'83FF'83FF'83FF) | 0x3C00'3C00'3C00'3C00;
    return random;
  }();
  return std::as_bytes(std::span{words});
}

std::span<std::byte> output() {
  static std::vector<std::byte> bytes(buffer_bytes);
  return bytes;
}

void add(const std::string& group, const char* operation, const tiling& shape, auto work) {
  const std::string name = group + "/" + operation + "/" +
                           std::to_string(datum_bytes(shape.matrix_format)) + "/" +
                           std::to_string(shape.rows) + "x" + std::to_string(shape.columns);
  benchmark::RegisterBenchmark(name.c_str(), [shape, work](benchmark::State& state) {
    const auto from = input();
    const auto to = output();
    tiling opaque = shape;
    for ([[maybe_unused]] auto iteration : state) {
      benchmark::DoNotOptimize(opaque);
      work(opaque, from, to);
      benchmark::ClobberMemory();
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(shape.matrix_bytes()));
    state.SetLabel(path_name(tilehal::best_vector_path()));
  })->Unit(benchmark::kMicrosecond);
}

auto tilize_with(vector_path path) {
  return
      [path](const tiling& shape, auto from, auto to) { tilize(shape, from, to, {.path = path}); };
}

void add_shape(const std::string& group, std::size_t rows, std::size_t columns) {
  const auto best = tilize_with(tilehal::best_vector_path());
  for (const auto format : {data_format::UInt8, data_format::Float16_b, data_format::Float32}) {
    const tiling same{rows, columns, format};
    add(group, "memcpy", same, [](const tiling& shape, auto from, auto to) {
      std::memcpy(to.data(), from.data(), shape.matrix_bytes());
    });
    add(group, "tilize", same, best);
    add(group, "untilize", same,
        [](const tiling& shape, auto from, auto to) { untilize(shape, from, to); });
    if (format != data_format::UInt8)
      add(group, "to_bfp8", {rows, columns, format, data_format::Bfp8_b}, best);
    if (format == data_format::Float32)
      add(group, "to_float16_b", {rows, columns, format, data_format::Float16_b}, best);
  }
}

const bool registered = [] {
  add_shape("table", 10240, 1024);
  for (const auto format : {data_format::Float16_b, data_format::Float32}) {
    add("table", "plain_tilize", {10240, 1024, format}, tilize_with(vector_path::plain));
    add("table", "plain_to_bfp8", {10240, 1024, format, data_format::Bfp8_b},
        tilize_with(vector_path::plain));
    if (is_available(vector_path::avx2))
      add("table", "avx2_to_bfp8", {10240, 1024, format, data_format::Bfp8_b},
          tilize_with(vector_path::avx2));
  }
  constexpr std::size_t shapes[][2] = {{32, 32},      {33, 47},     {256, 256},
                                       {1024, 1024},  {1000, 1001}, {100000, 33},
                                       {1024, 10240}, {3001, 4099}, {8192, 4096}};
  for (const auto& [rows, columns] : shapes)
    add_shape("sweep", rows, columns);
  return true;
}();

}
