// Reads any bytes as the start of a core dump. They then fill the registers of a small array, over
// and over, and `stalls` must explain whatever they show.

#include "require.hpp"

#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/stalls.hpp>

#include <cstring>
#include <string_view>

namespace {

namespace aie = tilehal::aie;

struct repeating_bus {
  template <class T> T read(std::uint64_t address) const {
    T word = 0;
    std::memcpy(&word, bytes.data() + address / 4 % (bytes.size() / 4) * 4, sizeof word);
    return word;
  }

  std::span<const std::byte> bytes;
};

void check_layout(std::span<const std::byte> start, std::uint64_t size,
                  aie::device_generation kind) {
  aie::core_dump_layout layout;
  try {
    layout = {start, size, kind};
  } catch (const tilehal::error& refusal) {
    return require(std::string_view{refusal.what()}.starts_with("core dump, byte "),
                   "a refusal gives a byte");
  }
  const aie::array_grid& grid = layout.grid();
  require(layout.position_of(grid.address_of({grid.columns - 1, grid.rows - 1}) + grid.row_stride -
                             1) < size,
          "the last tile lies in the file");
}

}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  if (size < 24)
    return 0;
  const auto bytes = std::as_bytes(std::span{data, size});
  const bool is_aie1 = data[18] % 4 == 0;
  check_layout(bytes.first(data[19] % 24U),
               (std::uint64_t{data[20]} << 20) + (std::uint64_t{data[21]} << 8),
               is_aie1 ? aie::device_generation::aie1 : aie::device_generation::aie2p);

  const repeating_bus bus{bytes};
  const bool is_saved = data[22] % 2 == 0;
  const aie::stall_report report = is_aie1 ? aie::stalls(bus, aie::vc1902{}, {1, 2, is_saved})
                                           : aie::stalls(bus, aie::npu2{0}, {0, 1, is_saved});
  for (const aie::stall& each : report.stalls)
    require(!each.chain.empty(), "each stall has a cause");
  return 0;
}
