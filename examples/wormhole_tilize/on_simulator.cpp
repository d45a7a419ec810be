// Runs the firmware on Tenstorrent's simulator, which TILEHAL_TTSIM or TILEHAL_TTSIM_BLACKHOLE
// names.

#include "matrix.hpp"

#include <tilehal/tensix/host.hpp>
#include <tilehal/tensix/simulator.hpp>

#include <cstdlib>
#include <fstream>
#include <iterator>
#include <span>
#include <string_view>

using namespace tilehal;

namespace {

int run_on(const auto& tile, const std::vector<char>& image) {
  const std::vector<std::uint16_t> matrix = make_matrix();
  std::vector<std::uint16_t> tiles(matrix.size());
  std::uint32_t status = 0;

  tensix::load(tile, work.input.address, std::as_bytes(std::span{matrix}));
  tensix::load(tile, job_address, std::as_bytes(std::span{&work, 1}));
  tensix::load(tile, status_address, std::as_bytes(std::span{&status, 1}));
  tensix::start(tile, std::as_bytes(std::span{image}));
  if (!tensix::wait_for_word(tile, attempts{1000}, status_address))
    fail("firmware", "it did not end");
  tensix::read_back(tile, status_address, std::as_writable_bytes(std::span{&status, 1}));
  require(status == status_done, "firmware", "a check failed");
  tensix::read_back(tile, work.output.address, std::as_writable_bytes(std::span{tiles}));
  return report(matrix, tiles);
}

int run_on_wormhole(const char* library, const std::vector<char>& image) {
  tensix::simulator chip{library, tensix::wormhole_b0{}};
  tensix::noc noc{chip, tensix::wormhole_b0{}};
  return run_on(open(noc, wormhole::tensix, {.column = 4, .row = 7}), image);
}

int run_on_blackhole(const char* library, const std::vector<char>& image) {
  tensix::simulator chip{library, tensix::blackhole_a0{}};
  tensix::noc noc{chip, tensix::blackhole_a0{}};
  return run_on(open(noc, blackhole::tensix, {.column = 10, .row = 2}), image);
}

}

int main(int argc, char** argv) try {
  const bool on_blackhole = argc == 3 && std::string_view{argv[2]} == "blackhole";
  const char* variable = on_blackhole ? "TILEHAL_TTSIM_BLACKHOLE" : "TILEHAL_TTSIM";
  const char* library = std::getenv(variable);
  if (library == nullptr || *library == '\0') {
    std::printf("skipped: %s does not name a libttsim.so\n", variable);
    return 77;
  }
  std::ifstream file{argc >= 2 ? argv[1] : "", std::ios::binary};
  require(file.good(), "usage", "give the path of the firmware's .bin, then wormhole or blackhole");
  const std::vector<char> image{std::istreambuf_iterator<char>{file}, {}};
  return on_blackhole ? run_on_blackhole(library, image) : run_on_wormhole(library, image);
} catch (const error& failed) {
  std::fprintf(stderr, "%s\n", failed.what());
  return 1;
}
