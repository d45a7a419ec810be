// One whole 2D descriptor of AIE1, from nine run-time values to seven stores. The first three cut
// each value to its field, and check nothing. The last is tilehal with every check on.
#include <tilehal/aie/aie1.hpp>

#include <benchmark/benchmark.h>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <random>

namespace {

namespace aie = tilehal::aie;

struct input {
  std::uint32_t id, address, length, x_increment, x_wrap, x_offset, y_increment, y_wrap, y_offset;
};

/// The descriptors' registers, in plain memory.
std::uint32_t registers[16 * 8];

/// A bus on which those are the descriptors of tile (0, 1).
struct one_tile : tilehal::direct {
  static std::uintptr_t locate(std::uint64_t first, std::uint64_t /*last*/) {
    return reinterpret_cast<std::uintptr_t>(registers) + (first - 0x200'0005'D000);
  }
};

template <class Mark>
TILEHAL_INLINE void with_tilehal(const input& in, Mark mark, aie::memory_check check) {
  one_tile bus;
  aie::compute_tile{bus, aie::vc1902{}, {.column = 0, .row = 1}}.write_descriptor(
      mark(in.id),
      {.address = mark(in.address),
       .length = mark(in.length),
       .x = {mark(in.x_increment), mark(in.x_wrap), mark(in.x_offset)},
       .y = {mark(in.y_increment), mark(in.y_wrap), mark(in.y_offset)}},
      check);
}

TILEHAL_INLINE void tilehal_masked(const input& in) {
  with_tilehal(
      in, [](std::uint32_t value) { return tilehal::masked(value); }, aie::may_leave_memory);
}

TILEHAL_INLINE void tilehal_checked(const input& in) {
  with_tilehal(
      in, [](std::uint32_t value) { return tilehal::checked(value); }, aie::memory_check::on);
}

TILEHAL_INLINE void masks(const input& in) {
  volatile std::uint32_t* words = registers + 8 * std::size_t{in.id & 0xF};
  const std::uint32_t address = in.address / 4 & 0x1FFF;
  const std::uint32_t x =
      ((in.x_increment - 1) & 0xFF) << 24 | ((in.x_wrap - 1) & 0xFF) << 16 | (in.x_offset & 0x1FFF);
  const std::uint32_t y =
      ((in.y_increment - 1) & 0xFF) << 24 | ((in.y_wrap - 1) & 0xFF) << 16 | (in.y_offset & 0x1FFF);
  const std::uint32_t control = 0x83FC'0000 | ((in.length / 4 - 1) & 0x1FFF);
  words[0] = address;
  words[1] = 0;
  words[2] = x;
  words[3] = y;
  words[4] = 0;
  words[5] = 0;
  words[6] = control;
}

struct address_word {
  std::uint32_t base : 13, rest : 19;
};
struct loop_word {
  std::uint32_t offset : 13, unused : 3, wrap : 8, increment : 8;
};
struct control_word {
  std::uint32_t length : 13, next : 5, interleaved_count : 8, modes : 5, valid : 1;
};

TILEHAL_INLINE void bitfields(const input& in) {
  volatile std::uint32_t* words = registers + 8 * std::size_t{in.id & 0xF};
  const address_word address{in.address / 4 & 0x1FFF, 0};
  const loop_word x{in.x_offset & 0x1FFF, 0, (in.x_wrap - 1) & 0xFF, (in.x_increment - 1) & 0xFF};
  const loop_word y{in.y_offset & 0x1FFF, 0, (in.y_wrap - 1) & 0xFF, (in.y_increment - 1) & 0xFF};
  const control_word control{(in.length / 4 - 1) & 0x1FFF, 0, 0xFF, 0, 1};
  words[0] = std::bit_cast<std::uint32_t>(address);
  words[1] = 0;
  words[2] = std::bit_cast<std::uint32_t>(x);
  words[3] = std::bit_cast<std::uint32_t>(y);
  words[4] = 0;
  words[5] = 0;
  words[6] = std::bit_cast<std::uint32_t>(control);
}

std::array<input, 256> random_inputs() {
  std::mt19937 random{1};
  const auto up_to = [&](std::uint32_t top) {
    return static_cast<std::uint32_t>(1 + random() % top);
  };
  std::array<input, 256> inputs{};
  for (input& each : inputs)
    each = {up_to(15), 4 * up_to(1024), 4 * up_to(1024), up_to(4),  up_to(32),
            up_to(32), up_to(32),       up_to(32),       up_to(128)};
  return inputs;
}

template <void (*Write)(const input&)> void time_descriptors(benchmark::State& state) {
  std::array<input, 256> inputs = random_inputs();
  for (const input& each : inputs) {
    std::uint32_t expected[std::size(registers)];
    masks(each);
    std::memcpy(expected, registers, sizeof registers);
    std::memset(registers + 8 * std::size_t{each.id}, 0xFF, 7 * sizeof(std::uint32_t));
    Write(each);
    if (std::memcmp(expected, registers, sizeof registers) != 0)
      return state.SkipWithError("the words differ from those of the masks");
  }
  while (state.KeepRunningBatch(std::ssize(inputs))) {
    benchmark::DoNotOptimize(inputs);
    for (const input& each : inputs)
      Write(each);
  }
}

}

BENCHMARK(time_descriptors<tilehal_masked>)->Name("descriptor/tilehal");
BENCHMARK(time_descriptors<masks>)->Name("descriptor/masks");
BENCHMARK(time_descriptors<bitfields>)->Name("descriptor/bitfields");
BENCHMARK(time_descriptors<tilehal_checked>)->Name("descriptor/checked");
