// Writes the core dump of a whole NPU in which every tile is held up, and a CDO as large as the
// largest that AMD publishes, with about its share of programs and registers.

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/model/array.hpp>
#include <tilehal/backend/mock.hpp>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <random>
#include <vector>

namespace {

namespace aie = tilehal::aie;
using namespace aie::ports;
using tilehal::checked;
using list_type = aie::transaction<4096>;

constexpr aie::npu2 device{0};

/// The tile passes what it receives on to the tile above, through two buffers.
list_type relay(tilehal::coord where, unsigned length) {
  list_type list;
  const aie::compute_tile tile{list, device, checked(where)};
  tile.disconnect_all();
  tile.connect(south<0>, dma<0>);
  tile.connect(dma<0>, north<0>);
  for (unsigned lock = 0; lock < 16; ++lock)
    tile.lock(checked(lock)).set(checked(lock == 0 ? 2 : 0));
  for (unsigned id = 0; id < 4; ++id)
    tile.write_descriptor(checked(id), {.address = checked(id % 2 * 0x4000),
                                        .length = checked(length),
                                        .acquire = {checked(id / 2), -1},
                                        .release = {checked(1 - id / 2), 1},
                                        .next = checked(id ^ 1)});
  tile.s2mm(0).queue(0);
  tile.mm2s(0).queue(2);
  return list;
}

std::vector<std::byte> held_up_npu() {
  tilehal::mock bus{device};
  aie::model::array model{aie::model::npu2(0), {.clocks_on = true}};
  bus.attach(model);
  for (const auto where : tiles(device.core_module))
    static_cast<void>(relay({where.column, where.row}, 256).replay(bus));
  model.run(100);
  return model.core_dump(static_cast<std::uint8_t>(aie::npu2::generation), 0, 8);
}

std::vector<std::byte> large_cdo() {
  std::mt19937 random{1}; // NOLINT(cert-msc32-c,cert-msc51-cpp): each run times the same file
  std::vector<std::byte> all(20);
  for (unsigned n = 0; n < 14 * 16; ++n) {
    const tilehal::coord where{n % 4, 2 + n / 4 % 4};
    list_type list = relay(where, 4 * (1 + n));
    for (std::uint64_t word = 0; word < 3600; ++word)
      list.write(aie::grid_of(device).address_of(where) + 0x2'0000 + 4 * word,
                 static_cast<std::uint32_t>(random()));
    const auto image = aie::export_cdo(list, device);
    all.insert(all.end(), image.begin() + 20, image.end());
  }
  const auto words = static_cast<std::uint32_t>(all.size() / 4 - 5);
  const std::uint32_t header[] = {4, 0x4F'4443, 0x200, words, ~(0x4F'4647 + words)};
  std::memcpy(all.data(), header, sizeof header);
  return all;
}

bool save(const char* path, const std::vector<std::byte>& bytes) {
  std::ofstream file{path, std::ios::binary};
  return static_cast<bool>(
      file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush());
}

}

int main(int argc, char** argv) {
  if (argc != 3)
    std::fputs("usage: bench_ai_engine DUMP CDO\n", stderr);
  return argc == 3 && save(argv[1], held_up_npu()) && save(argv[2], large_cdo()) ? 0 : 1;
}
