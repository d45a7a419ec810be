// Host access, over a mock of the PCI BAR.

#include <tilehal/backend/mock.hpp>
#include <tilehal/tensix/host.hpp>
#include <tilehal/tensix/simulator.hpp>

#include <doctest/doctest.h>

#include <array>
#include <cstdint>
#include <span>
#include <string>

using namespace tilehal;

namespace {

constexpr std::uint64_t bar = 0x1'0000'0000;

/// A BAR with one working TLB window, number 170, and the tiles behind it.
struct fake_bar {
  static constexpr std::uint64_t window = bar + 0x0F00'0000;
  static constexpr std::uint64_t tlb = bar + 0x1FC0'0000 + std::uint64_t{8} * 170;

  mock tiles{wormhole::tensix, wormhole::translated};
  std::uint32_t setting[2] = {};
  int changes = 0;

  [[nodiscard]] std::uint64_t target(std::uint64_t address) const {
    REQUIRE(address - window < 0x100'0000);
    REQUIRE(setting[1] == 1 << 6); // strict ordering, and nothing else
    const std::uint64_t page = setting[0] & 0xFFF;
    const std::uint64_t x = setting[0] >> 12 & 63;
    const std::uint64_t y = setting[0] >> 18;
    return y << 42 | x << 36 | page << 24 | (address - window);
  }

  template <class T> T read(std::uint64_t address) { return tiles.read<T>(target(address)); }

  template <class T> void write(std::uint64_t address, T value) {
    if (address - tlb >= 8)
      return tiles.write(target(address), value);
    setting[(address - tlb) / 4] = value;
    changes += address == tlb ? 1 : 0;
  }
};

struct rig {
  fake_bar bus;
  tensix::noc<fake_bar> noc{bus, bar, 170};
};

constexpr std::uint64_t tile_4_7 = std::uint64_t{7} << 42 | std::uint64_t{4} << 36;

std::span<const std::byte> bytes(const std::string& text) { return std::as_bytes(std::span{text}); }

}

static_assert(address(wormhole::tensix, wormhole::tensix.soft_reset, {.column = 4, .row = 7}) ==
              (tile_4_7 | 0xFFB1'21B0));

TEST_CASE_FIXTURE(rig, "data reaches the tile that is named, and no byte beyond it") {
  const auto first = open(noc, wormhole::tensix, {.column = 4, .row = 7});
  const auto second = open(noc, wormhole::translated, {.column = 25, .row = 18});
  tensix::load(first, 0x16DFF8, bytes("12345678"));
  tensix::load(first, 0x16DFF8, bytes("abcde"));
  CHECK(bus.changes == 1);
  tensix::load(second, 0x16DFF8, bytes("other"));
  CHECK(bus.tiles.peek(tile_4_7 | 0x16DFF8) == 0x6463'6261);

  std::string found(7, '?');
  tensix::read_back(first, 0x16DFF8, std::as_writable_bytes(std::span{found}));
  CHECK(found == "abcde67");
  CHECK(bus.changes == 3);
}

TEST_CASE_FIXTURE(rig, "start holds every core, has B clear the override, and then releases T0") {
  const auto tile = open(noc, wormhole::tensix, {.column = 4, .row = 7});
  const auto word = [&](std::uint64_t address) { return bus.tiles.peek(tile_4_7 | address); };
  std::vector<std::array<std::uint64_t, 3>> seen;
  bus.tiles.on_write(tile_4_7 | 0xFFB1'21B0,
                     [&](std::uint64_t value) { seen.push_back({value, word(4), word(0x6000)}); });
  tensix::load(tile, 4, bytes("mine"));
  tensix::start(tile, bytes("code"));
  constexpr std::uint64_t mine = 0x656E'696D;
  constexpr std::uint64_t store_to_override = 0x2802'A223; // sw zero, 644(t0)
  CHECK(seen == decltype(seen){{0x47800, mine, 0},
                               {0x47000, store_to_override, 0},
                               {0x47800, store_to_override, 0},
                               {0x46800, mine, 0x6564'6F63}});
}

TEST_CASE("on Blackhole, a window has three words and 2 MiB") {
  mock pci{based(blackhole::bar0, 0)};
  tensix::noc noc{pci, tensix::blackhole_a0{}};
  const auto tile = open(noc, blackhole::tensix, {.column = 16, .row = 11});
  constexpr std::uint64_t tlb = 0x1FC0'0000 + 12 * 200;
  constexpr std::uint64_t window = std::uint64_t{200} << 21;

  tensix::load(tile, 0x17'FFFC, bytes("last"));
  CHECK(pci.peek(window + 0x17'FFFC) == 0x7473'616C);
  CHECK(pci.peek(tlb) == 0);
  CHECK(pci.peek(tlb + 4) == (16 << 11) + (11 << 17));
  CHECK(pci.peek(tlb + 8) == 0x40);
  CHECK_THROWS_WITH(tensix::load(tile, 0x18'0000, bytes("past")), doctest::Contains("L1 address"));

  pci.poke(window + 0x11'2234, 7);
  tensix::start(tile, bytes("code"));
  CHECK(pci.peek(tlb) == 0x7FD);
  CHECK(pci.peek(window + 0x11'2234) == 0);
  CHECK(pci.peek(window + 0x11'21B0) == 0x46800);
}

TEST_CASE_FIXTURE(rig, "the NoC can stand behind any_bus") {
  any_bus erased{noc};
  tensix::load(open(erased, wormhole::tensix, {.column = 4, .row = 7}), 0x100, bytes("abcd"));
  CHECK(bus.tiles.peek(tile_4_7 | 0x100) == 0x6463'6261);
}

TEST_CASE_FIXTURE(rig, "a wait ends at its bound, or when the word is set") {
  const auto tile = open(noc, wormhole::tensix, {.column = 4, .row = 7});
  CHECK(tensix::wait_for_word(tile, attempts{5}, 0x1000).timed_out());
  CHECK(bus.tiles.reads() == 5);
  bus.tiles.poke(tile_4_7 | 0x1000, 1);
  CHECK(tensix::wait_for_word(tile, attempts{5}, 0x1000).met);
}

TEST_CASE_FIXTURE(rig, "bad host calls touch nothing") {
  using doctest::Contains;
  const auto tile = open(noc, wormhole::tensix, {.column = 1, .row = 1});
  CHECK_THROWS_WITH(tensix::load(tile, 0x16DFFC, bytes("12345")), Contains("= 5 is outside 0..4"));
  CHECK_THROWS_WITH(tensix::load(tile, 0x16E000, bytes("1")), Contains("L1 address"));
  CHECK_THROWS_WITH(tensix::load(tile, 2, bytes("1234")), Contains("not a multiple of 4"));
  CHECK_THROWS_WITH(tensix::start(tile, bytes("")), Contains("bytes of the image"));
  CHECK_THROWS_WITH(tensix::start(tile, bytes("\177ELF....")), Contains("objcopy"));
  CHECK_THROWS_AS((void)open(noc, wormhole::tensix, checked(coord{.column = 5, .row = 1})), error);
  CHECK_THROWS_WITH((tensix::noc{bus, bar, checked(185)}), "noc: window = 185 is outside 166..184");
  CHECK(bus.changes == 0);
}

TEST_CASE("the simulator backend refuses any other file") {
  using doctest::Contains;
  CHECK_THROWS_WITH(tensix::simulator{"/no/such/libttsim.so"}, Contains("/no/such/libttsim.so"));
  CHECK_THROWS_WITH(tensix::simulator{__FILE__}, Contains("simulator "));
  CHECK_THROWS_WITH(tensix::simulator{OTHER_LIBRARY}, Contains("it is not a libttsim.so"));
}
