// One register access on the mock, beside one look-up in a std::unordered_map with the same keys.
#include <tilehal/backend/mock.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <cstdint>
#include <random>
#include <unordered_map>
#include <vector>

namespace {

constexpr tilehal::field_spec fields[] = {
    {"Offset", 0, 13}, {"Done", 16, 1, {.on_write = tilehal::write_effect::one_clears}}};
constexpr tilehal::node_spec nodes[] = {{"BD%s", 0x1D000, 32, 32, 0, 2, {}, {128, 4}}};
constexpr tilehal::module_spec grid{
    "memory",
    {nodes, 1, fields, nullptr, 0x1D000, 0x1D200},
    {0x200'0000'0000, false, true, {0, 49, 0x80'0000}, {1, 8, 0x4'0000}}};

/// As many register addresses as the benchmark's argument, in a seeded random order.
std::vector<std::uint64_t> addresses_for(const benchmark::State& state) {
  std::vector<std::uint64_t> all;
  grid.where.for_each_tile([&](tilehal::coord tile) {
    for (std::uint64_t offset = grid.layout.begin; offset < grid.layout.end; offset += 4)
      all.push_back(grid.where.address_of(tile) + offset);
  });
  all.resize(static_cast<std::size_t>(state.range(0)));
  std::shuffle(all.begin(), all.end(), std::mt19937{1});
  return all;
}

/// Times `access`, once the first touch of each address has made its entry.
template <class Access> void measure(benchmark::State& state, Access access) {
  const std::vector<std::uint64_t> addresses = addresses_for(state);
  for (const std::uint64_t address : addresses)
    access(address);
  while (state.KeepRunningBatch(state.range(0)))
    for (const std::uint64_t address : addresses)
      access(address);
}

void unordered_map_lookup(benchmark::State& state) {
  std::unordered_map<std::uint64_t, std::uint32_t> words;
  measure(state, [&](std::uint64_t address) { benchmark::DoNotOptimize(+words[address]); });
}

void unordered_map_store(benchmark::State& state) {
  std::unordered_map<std::uint64_t, std::uint32_t> words;
  measure(state, [&](std::uint64_t address) {
    words[address] = static_cast<std::uint32_t>(address);
    benchmark::ClobberMemory();
  });
}

void mock_read(benchmark::State& state) {
  tilehal::mock bus{grid};
  measure(state, [&](std::uint64_t address) {
    benchmark::DoNotOptimize(bus.read<std::uint32_t>(address));
  });
}

void mock_write(benchmark::State& state) {
  tilehal::mock bus{grid};
  measure(state, [&](std::uint64_t address) {
    bus.write(address, static_cast<std::uint32_t>(address));
    benchmark::ClobberMemory();
  });
}

}

BENCHMARK(unordered_map_lookup)->Arg(128)->Arg(4096)->Arg(51200);
BENCHMARK(unordered_map_store)->Arg(128)->Arg(4096)->Arg(51200);
BENCHMARK(mock_read)->Arg(128)->Arg(4096)->Arg(51200);
BENCHMARK(mock_write)->Arg(128)->Arg(4096)->Arg(51200);
