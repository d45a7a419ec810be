// Host tilize and untilize beside a memcpy of the matrix or the tiles, whichever is larger. A name
// is GROUP/SHAPE/CONVERSION/PATH/OPERATION, and its baseline is GROUP/SHAPE/CONVERSION/memcpy. The
// groups that begin "table" have the figures that `run` prints. The group "sweep" adds the other
// rules, the plain code, other tile shapes, and sizes from one tile to far past the last cache.

#include <tilehal/tile/tilize.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstring>
#include <random>
#include <string>
#include <vector>

namespace {

using tilehal::tiling;
using tilehal::vector_path;
using enum tilehal::data_format;
using enum tilehal::number_rule;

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

std::size_t larger_side(const tiling& shape) {
  return std::max(shape.matrix_bytes(), shape.tiled_bytes());
}

enum class operation { copy, tilize, untilize };

void add(const std::string& name, const tiling& shape, operation work, vector_path path = {}) {
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    const auto from = input();
    const auto to = output();
    tiling opaque = shape;
    for ([[maybe_unused]] auto iteration : state) {
      benchmark::DoNotOptimize(opaque);
      if (work == operation::copy)
        std::memcpy(to.data(), from.data(), larger_side(opaque));
      else if (work == operation::tilize)
        tilize(opaque, from, to, {.path = path});
      else
        untilize(opaque, from, to, {.path = path});
      benchmark::ClobberMemory();
    }
    state.SetBytesProcessed(state.iterations() * static_cast<std::int64_t>(larger_side(shape)));
  })->Unit(benchmark::kMicrosecond);
}

/// Adds a conversion on each vector path that this processor has.
void add_paths(const std::string& group, const tiling& shape, bool also_plain = false) {
  std::string name = group + "/" + std::to_string(shape.rows) + "x" +
                     std::to_string(shape.columns) + "/" + format_name(shape.matrix_format) +
                     " and " + format_name(shape.tile_format);
  if (shape.rule != standard)
    name += std::string{" by "} + rule_name(shape.rule);
  add(name + "/memcpy", shape, operation::copy);
  for (const vector_path path :
       {vector_path::plain, vector_path::avx2, vector_path::avx512, vector_path::neon})
    if (path == vector_path::plain ? also_plain : is_available(path)) {
      add(name + "/" + path_name(path) + "/tilize", shape, operation::tilize, path);
      add(name + "/" + path_name(path) + "/untilize", shape, operation::untilize, path);
    }
}

constexpr tiling headline[] = {{0, 0, UInt8},
                               {0, 0, Float16_b},
                               {0, 0, Float32},
                               {0, 0, Float32, Float16_b, ieee},
                               {0, 0, Float32, Bfp8_b, tt_metal},
                               {0, 0, Float32, Bfp4_b, tt_metal},
                               {0, 0, Float16_b, Bfp8_b, tt_metal},
                               {0, 0, Float16_b, Bfp4_b, tt_metal}};

constexpr tiling others[] = {{0, 0, Float32, Float16, ieee},     {0, 0, Float16_b, Float16, ieee},
                             {0, 0, Float32, Float16_b, device}, {0, 0, Float32, Bfp8_b, device},
                             {0, 0, Float32, Bfp4_b, device},    {0, 0, Float16_b, Bfp8_b, device},
                             {0, 0, Float16_b, Bfp4_b, device},  {0, 0, Float16_b, Bfp8_b, twice}};

const bool registered = [] {
  using size = std::initializer_list<std::size_t>;
  for (tiling conversion : headline) {
    for (const size dimensions : {size{10240, 1024}, size{100000, 33}, size{256, 256}})
      add_paths("table", conversion.for_tensor(dimensions));
    for (const size dimensions : {size{32, 32}, size{33, 47}, size{1024, 1024}, size{1000, 1001},
                                  size{1024, 10240}, size{3001, 4099}, size{8192, 4096}})
      add_paths("sweep", conversion.for_tensor(dimensions), true);
    conversion.tile = {2, 32};
    add_paths("table-2x32", conversion.for_tensor({100000, 33}));
    conversion.tile = {1, 32};
    add_paths("table-1x32", conversion.for_tensor({100000, 48}));
    add_paths("sweep-1x32", conversion.for_tensor({10240, 1024}));
    conversion.tile = {32, 32, true, true};
    add_paths("table-transposed", conversion.for_tensor({10240, 1024}));
  }
  for (const tiling& conversion : others)
    for (const size dimensions : {size{10240, 1024}, size{256, 256}})
      add_paths("sweep", conversion.for_tensor(dimensions));
  return true;
}();

}
