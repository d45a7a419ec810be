// Packing and unpacking DMA_BD4_2D_Y, and the address of a run-time tile, beside masks and C
// bit-fields. The inputs are random and the outputs are stored, so nothing folds away.
#include <tilehal/devices/aie1/aie_memory_module.hpp>
#include <tilehal/tilehal.hpp>

#include <benchmark/benchmark.h>

#include <bit>
#include <cstdint>
#include <random>
#include <vector>

namespace {

using tilehal::masked;

constexpr auto mem = aie1::aie_memory_module;
constexpr auto y = mem.dma_bd4_2d_y;

struct input {
  std::uint32_t a, b, c;
};

struct y_bits {
  std::uint32_t offset : 13, reserved : 3, wrap : 8, increment : 8;
};

constexpr auto pack_tilehal = [](input in) {
  return tilehal::pack(y.y_increment = masked(in.a), y.y_wrap = masked(in.b),
                       y.y_offset = masked(in.c));
};
constexpr auto pack_masks = [](input in) {
  return (in.a & 0xFF) << 24 | (in.b & 0xFF) << 16 | (in.c & 0x1FFF);
};
constexpr auto pack_bitfields = [](input in) {
  return std::bit_cast<std::uint32_t>(y_bits{in.c & 0x1FFF, 0, in.b & 0xFF, in.a & 0xFF});
};

constexpr auto unpack_tilehal = [](input in) {
  const auto value = tilehal::unpack(y, in.c);
  return std::uint32_t{value[y.y_increment]} * value[y.y_wrap] + value[y.y_offset];
};
constexpr auto unpack_masks = [](input in) {
  return (in.c >> 24) * (in.c >> 16 & 0xFF) + (in.c & 0x1FFF);
};
constexpr auto unpack_bitfields = [](input in) {
  const auto value = std::bit_cast<y_bits>(in.c);
  return std::uint32_t{value.increment} * value.wrap + value.offset;
};

constexpr auto address_tilehal = [](input in) {
  return tilehal::address(mem, y, tilehal::checked(tilehal::coord{.column = in.a, .row = in.b}));
};
constexpr auto address_masks = [](input in) {
  if (in.a > 49 || in.b < 1 || in.b > 8)
    __builtin_trap();
  return std::uint64_t{0x200'0001'D08C} + (std::uint64_t{in.a} << 23) + (std::uint64_t{in.b} << 18);
};

/// Times `operation`, after making sure that it gives what `baseline` does.
void measure(benchmark::State& state, auto operation, auto baseline) {
  std::mt19937 random{1};
  const auto next = [&] { return static_cast<std::uint32_t>(random()); };
  std::vector<input> inputs(1024);
  for (input& each : inputs) {
    each = {next() % 50, 1 + next() % 8, next()};
    if (operation(each) != baseline(each))
      return state.SkipWithError("the result differs from the baseline's");
  }
  while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(inputs.size())))
    for (const input& each : inputs) {
      volatile auto result = operation(each);
      static_cast<void>(result);
    }
}

void add(const char* name, auto operation, auto baseline) {
  benchmark::RegisterBenchmark(
      name, [=](benchmark::State& state) { measure(state, operation, baseline); });
}

[[maybe_unused]] const bool registered = [] {
  add("pack/tilehal", pack_tilehal, pack_masks);
  add("pack/masks", pack_masks, pack_masks);
  add("pack/bitfields", pack_bitfields, pack_masks);
  add("unpack/tilehal", unpack_tilehal, unpack_masks);
  add("unpack/masks", unpack_masks, unpack_masks);
  add("unpack/bitfields", unpack_bitfields, unpack_masks);
  add("address/tilehal", address_tilehal, address_masks);
  add("address/masks", address_masks, address_masks);
  return true;
}();

}
