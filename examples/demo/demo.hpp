#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

/// 32 rows of Float16_b numbers, or the tiles made of them.
using matrix = std::vector<std::uint16_t>;

inline constexpr std::uint32_t block = 2; ///< tiles side by side
inline constexpr std::uint32_t columns = 32 * block;

/// Where the rows and the tiles lie in an engine's memory.
inline constexpr std::uint32_t rows_at = 0x2000, tiles_at = 0x4000;

/// Says what two manual pages became.
void show_header();

/// Each runs the kernel on one engine's model, and gives the tiles.
matrix tilize_on_ai_engine(const matrix& rows);
matrix tilize_on_wormhole(const matrix& rows);

/// Ends the demo unless `claim` is true.
inline void expect(bool holds, const char* claim) {
  if (!holds)
    throw std::runtime_error{claim};
}
