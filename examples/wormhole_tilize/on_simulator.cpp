// Runs the firmware on Tenstorrent's simulator, which TILEHAL_TTSIM names.

#include "matrix.hpp"

#include <tilehal/tensix/host.hpp>
#include <tilehal/tensix/simulator.hpp>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <span>

using namespace tilehal;

int main(int argc, char** argv) try {
  const char* library = std::getenv("TILEHAL_TTSIM");
  if (library == nullptr || *library == '\0') {
    std::puts("skipped: TILEHAL_TTSIM does not name a libttsim.so");
    return 77;
  }
  std::ifstream file{argc == 2 ? argv[1] : "", std::ios::binary};
  require(file.good(), "usage", "give the path of tilize_firmware.bin");
  const std::vector<char> image{std::istreambuf_iterator<char>{file}, {}};
  const std::vector<std::uint16_t> matrix = make_matrix();
  std::vector<std::uint16_t> tiles(matrix.size());

  tensix::simulator chip{library};
  tensix::noc noc{chip};
  const auto tile = open(noc, wormhole::tensix, {.column = 4, .row = 7});
  const auto l1 = tile.window(wormhole::tensix.l1);

  tensix::load(tile, work.input.address, std::as_bytes(std::span{matrix}));
  tensix::load(tile, job_address, std::as_bytes(std::span{&work, 1}));
  l1.write(status_address, 0U);
  tensix::start(tile, std::as_bytes(std::span{image}));
  if (!tensix::wait_for_word(tile, attempts{1000}, status_address))
    fail("firmware", "it did not end");
  require(l1.read(status_address) == status_done, "firmware", "a check failed");
  tensix::read_back(tile, work.output.address, std::as_writable_bytes(std::span{tiles}));

  return report(matrix, tiles);
} catch (const error& failed) {
  std::fprintf(stderr, "%s\n", failed.what());
  return 1;
}
