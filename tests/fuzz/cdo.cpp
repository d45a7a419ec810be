// Feeds any bytes to the reader of CDOs, PDIs, xclbins and ELFs. What it accepts is replayed.

#include "require.hpp"

#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/replay.hpp>

#include <optional>
#include <string_view>

namespace {

namespace aie = tilehal::aie;

/// Takes a few accesses, and then gives up, since a short fill can ask for very many.
struct short_bus {
  template <class T> T read(std::uint64_t /*address*/) { return 0; }
  template <class T> void write(std::uint64_t address, T /*value*/) {
    require(aie::grid_of(aie::npu2{0}).contains(aie::grid_of(aie::npu2{0}).tile_at(address)),
            "a store stays on the array");
    if (++stores > 1000)
      tilehal::fail("bus", "enough");
  }

  unsigned stores = 0;
};

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::optional<aie::cdo_file> file;
  try {
    file.emplace(std::as_bytes(std::span{data, size}));
  } catch (const tilehal::error& refusal) {
    require(std::string_view{refusal.what()}.find(", byte ") != std::string_view::npos,
            "a refusal gives a byte");
    return 0;
  }

  std::size_t payloads = 0;
  file->for_each([&](const aie::cdo& each) {
    std::size_t end = each.offset() + 20;
    for (const aie::binary_record& record : each) {
      require(record.offset == end && record.size_bytes != 0, "the commands follow one another");
      end += record.size_bytes;
      payloads += record.payload.size();
    }
    require(end <= size && each.pdi() < file->pdis(), "a CDO lies in its file");
  });
  require(payloads <= size, "no data is used twice");
  try {
    short_bus bus;
    static_cast<void>(aie::replay(*file, bus, aie::npu2{0}, {.each_poll = {1}, .pdi = 0}));
  } catch (const tilehal::error&) {
    return 0; // not every design suits this device
  }
  return 0;
}
