// From two manual pages to a tilized block, on two chips' models.

#include "demo.hpp"

#include <tilehal/tile/layout.hpp>

#include <iostream>
#include <numeric>
#include <string>

namespace {

// The numbers rise from 1.0, so each tells where it came from.
constexpr std::uint16_t one = 0x3F80;

/// A quarter of a memory, with a letter for each 16 numbers: that of the face they belong to.
std::string letters(const matrix& memory, std::size_t quarter) {
  std::string line;
  for (std::size_t i = quarter * memory.size() / 4; i < (quarter + 1) * memory.size() / 4;
       i += 16) {
    const std::size_t origin = static_cast<std::uint16_t>(memory[i] - one);
    line += static_cast<char>('a' + tilehal::tiled_index(origin / columns, origin % columns) / 256);
  }
  return line;
}

void draw(const matrix& rows, const matrix& tiles) {
  const char* const faces[] = {"+-----+-----+", "| a b | e f |", "| c d | g h |", "+-----+-----+"};
  std::cout << "   the matrix      memory before: rows                memory after: faces\n";
  for (std::size_t line = 0; line < 4; ++line)
    std::cout << "   " << faces[line] << "   " << letters(rows, line) << "   "
              << letters(tiles, line) << '\n';
}

void run() {
  matrix rows(std::size_t{32} * columns);
  std::iota(rows.begin(), rows.end(), one);

  std::cout << "1. Two pages of AMD's AM015 manual became the typed header versal.hpp\n\n";
  show_header();

  std::cout
      << "\n2. ckernel::tilize_block programs those registers, on a model of the AI Engine\n\n";
  const matrix tiles = tilize_on_ai_engine(rows);

  std::cout << "\n3. 32 rows of 64 numbers became two tiles of four 16x16 faces (a letter is 16 "
               "numbers)\n\n";
  draw(rows, tiles);
  for (std::size_t i = 0; i < rows.size(); ++i)
    expect(tiles[tilehal::tiled_index(i / columns, i % columns)] == rows[i],
           "every number is in its place");
  std::cout << "\n   all " << rows.size() << " numbers are in their places\n";

  std::cout << "\n4. The same kernel source, on a model of Tenstorrent's Wormhole\n\n";
  expect(tilize_on_wormhole(rows) == tiles, "both engines give the same tiles");
  std::cout << "   all " << 2 * tiles.size() << " bytes equal the AI Engine's\n";
}

}

int main() {
  try {
    run();
  } catch (const std::exception& error) {
    std::cerr << "The demo failed at: " << error.what() << '\n';
    return 1;
  }
}
