// Runs the kernel on the host, against the Tensix model.

#include "kernel.hpp"
#include "matrix.hpp"

#include <tilehal/tensix/engine.hpp>
#include <tilehal/tensix/mock_tile.hpp>

int main() {
  const std::vector<std::uint16_t> matrix = make_matrix();
  std::vector<std::uint16_t> tiles(matrix.size());

  constexpr tilehal::tensix::wormhole_b0 chip;
  tilehal::tensix::mock_tile tile{chip};
  tilehal::tensix::engine engine{tile.bus, chip};
  const ckernel::scoped_engine bound{engine};

  tile.coprocessor.write_l1(work.input.address, matrix.data(), 2 * matrix.size());
  tilize_kernel(work);
  tile.coprocessor.read_l1(work.output.address, tiles.data(), 2 * tiles.size());

  return report(matrix, tiles);
}
