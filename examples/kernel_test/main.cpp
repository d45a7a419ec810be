// Tests a tt-metal kernel on the model of a Blackhole tile.

#include "transpose_strips.hpp"

#include <tilehal/tensix/kernel_test.hpp>

#include <cstdint>
#include <cstdio>
#include <numeric>
#include <vector>

int main() {
  std::vector<std::uint16_t> matrix(std::size_t{96} * 64); // Float16_b numbers from 1.0 up
  std::iota(matrix.begin(), matrix.end(), std::uint16_t{0x3F80});

  tilehal::tensix::kernel_test test{tilehal::tensix::blackhole_a0{}};
  test.input_as_tiles(0, {.pages = 2}, matrix, 64);
  test.output(16, {.pages = 2});
  test.arguments = {3};
  test.run(transpose_strips);
  const auto result = test.result_from_tiles<std::uint16_t>(16, 64);

  std::size_t right = 0;
  for (std::size_t row = 0; row < 96; ++row)
    for (std::size_t column = 0; column < 64; ++column) {
      const std::size_t from = (row / 32 * 32 + column % 32) * 64 + column / 32 * 32 + row % 32;
      right += result.at(row * 64 + column) == matrix[from] ? 1U : 0U;
    }
  std::printf("%zu of %zu datums are in their places\n", right, matrix.size());
  const bool is_whole = result.size() == matrix.size() && test.pages_left(0) == 0;
  return is_whole && right == matrix.size() ? 0 : 1;
}
