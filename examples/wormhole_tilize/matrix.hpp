#pragma once

#include "job.hpp"

#include <tilehal/tile/layout.hpp>

#include <cstdint>
#include <cstdio>
#include <vector>

// The matrix that both programs tilize: 64 rows of 96 Float16_b numbers, all different.
inline constexpr std::size_t rows = 64;
inline constexpr std::size_t columns = 96;

inline constexpr job work{.input = {0x20000, 2048, 6, tilehal::data_format::Float16_b},
                          .output = {0x30000, 2048, 6, tilehal::data_format::Float16_b},
                          .block = columns / 32,
                          .strips = rows / 32};

inline std::vector<std::uint16_t> make_matrix() {
  std::vector<std::uint16_t> matrix(rows * columns);
  std::uint16_t next = 0x3F80; // 1.0
  for (std::uint16_t& datum : matrix)
    datum = next++;
  return matrix;
}

/// Prints how many datums are in their places, and gives the program's exit status.
inline int report(const std::vector<std::uint16_t>& matrix,
                  const std::vector<std::uint16_t>& tiles) {
  std::size_t right = 0;
  for (std::size_t i = 0; i < matrix.size(); ++i)
    right += tiles[tilehal::tiled_index(i / columns, i % columns, columns)] == matrix[i] ? 1U : 0U;
  std::printf("%zu of %zu datums are in their places\n", right, matrix.size());
  return right == matrix.size() ? 0 : 1;
}
