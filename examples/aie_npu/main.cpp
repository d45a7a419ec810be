// Builds, at compile time, a program for a Ryzen NPU that tilizes a host buffer through a mem tile
// and returns it. The binary is then read back and run on the model. Given a file name, this also
// saves the binary, for `tilehal decode aie2p FILE --format transaction`.

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/model/firmware.hpp>
#include <tilehal/aie/replay.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/tile/layout.hpp>

#include <cstdint>
#include <cstdio>
#include <fstream>
#include <numeric>
#include <span>
#include <vector>

namespace {

namespace aie = tilehal::aie;
using namespace aie::ports;

constexpr aie::npu2 device{0};

// The matrix is 32 rows of 32-bit numbers, four tiles wide.
constexpr std::uint32_t tiles_wide = 4, width = 32 * tiles_wide;
constexpr std::uint32_t tile_bytes = 4 * 32 * 32, matrix_bytes = tiles_wide * tile_bytes;

constexpr auto tilize = [] {
  aie::transaction<192> list;
  const aie::noc_tile shim{list, device, {.column = 0, .row = 0}};
  const aie::mem_tile mem{list, device, {.column = 0, .row = 1}};

  // The xclbin that opens the context has left its own routes on, and its channels running.
  shim.disconnect_all();
  mem.disconnect_all();
  for (unsigned channel = 0; channel < 6; ++channel) {
    mem.s2mm(tilehal::checked(channel)).reset();
    mem.mm2s(tilehal::checked(channel)).reset();
  }

  // One route from the host up to the mem tile, and one back.
  shim.feed_from_dma(south<3>);
  shim.connect(south<3>, north<0>);
  mem.connect(south<0>, dma<0>);
  mem.connect(dma<0>, south<0>);
  shim.connect(north<0>, south<2>);
  shim.drain_to_dma(south<2>);

  // The mem tile stores the rows as they come, and then counts its lock up by the number of tiles.
  constexpr std::uint32_t lock = aie::npu2::mem_descriptor::own_locks;
  mem.lock(0).set(0);
  mem.write_descriptor(0, {.length = matrix_bytes, .release = {.id = lock, .value = tiles_wide}});
  mem.s2mm(0).queue(0);

  // Each run of this descriptor takes one count, and sends the next tile, face by face.
  mem.write_descriptor(1, {.length = tile_bytes,
                           .d0 = {.wrap = 16},
                           .d1 = {.step = width, .wrap = 16},
                           .d2 = {.step = 16, .wrap = 2},
                           .d3 = {.step = 16 * width},
                           .iteration = {.step = 32, .wrap = tiles_wide},
                           .acquire = {.id = lock, .value = -1}});
  mem.mm2s(0).queue(1, {.repeat = tiles_wide});

  // The shim reads the kernel's first buffer, and writes its second.
  shim.write_descriptor(0, {.length = matrix_bytes});
  shim.patch_address(0, {.argument = 0});
  shim.write_descriptor(1, {.length = matrix_bytes});
  shim.patch_address(1, {.argument = 1});

  // The token that ends the run is a packet, which needs an id and a route to the firmware.
  shim.s2mm(0).set_controller_id(15);
  shim.route_tokens(15);
  shim.s2mm(0).queue(1, {.token = true});
  shim.mm2s(0).queue(0);
  static_cast<void>(shim.s2mm(0).wait_token());
  return list;
}();

constexpr auto program = aie::export_transaction(tilize, device, {.columns = 1});

}

int main(int argc, char** argv) {
  if (argc > 1) {
    std::ofstream file{argv[1], std::ios::binary};
    file.write(reinterpret_cast<const char*>(program.data()), std::ssize(program));
    if (!file.flush()) {
      std::perror(argv[1]);
      return 1;
    }
  }

  std::vector<std::uint32_t> rows(std::size_t{32} * width), tiles(rows.size());
  std::iota(rows.begin(), rows.end(), 1U);

  tilehal::mock bus{device};
  aie::model::array model{aie::model::npu2(0), {.clocks_on = true}};
  bus.attach(model);
  aie::model::firmware npu{
      bus,
      model,
      {std::as_writable_bytes(std::span{rows}), std::as_writable_bytes(std::span{tiles})}};

  const aie::transaction_binary binary{program};
  if (!aie::replay(binary, npu, device, {.first_column = 3})) {
    std::puts(npu.why_stuck().c_str());
    return 1;
  }

  std::size_t right = 0;
  for (std::size_t i = 0; i < rows.size(); ++i)
    right += tiles[tilehal::tiled_index(i / width, i % width)] == rows[i] ? 1U : 0U;
  std::printf("%zu operations in %zu bytes put %zu of %zu numbers in their places\n", binary.size(),
              program.size(), right, rows.size());
  return right == rows.size() ? 0 : 1;
}
