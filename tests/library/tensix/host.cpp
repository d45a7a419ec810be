// Host access, over a mock of the PCI BAR.

#include <tilehal/backend/mock.hpp>
#include <tilehal/tensix/card.hpp>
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
  tensix::noc<fake_bar, tensix::wormhole_b0> noc{bus, {}, bar, 170};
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
  tensix::noc noc{pci, tensix::blackhole_a0{}, 0, 200};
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
  pci.poke(window + 0x11'2240, 1);
  tensix::start(tile, bytes("code"));
  CHECK(pci.peek(window + 0x11'2240) == 0); // Dst's clock is not gated
  CHECK(pci.peek(tlb) == 0x7FD);
  CHECK(pci.peek(window + 0x11'2234) == 0);
  CHECK(pci.peek(window + 0x11'21B0) == 0x46800);
}

TEST_CASE("Wormhole's cores are let run once every tile is held and the last message is taken") {
  mock pci{based(wormhole::bar0, 0)};
  tensix::noc noc{pci, tensix::wormhole_b0{}, 0, 166};
  constexpr std::uint64_t tlb = 0x1FC0'0530;
  constexpr std::uint64_t message = 0x1FF3'0074;
  constexpr std::uint64_t control = 0x1FF3'0100;
  const auto tile = open(noc, wormhole::tensix, {.column = 4, .row = 7});

  pci.poke(control, 1 << 16);
  pci.poke(message, 0xAA11);
  CHECK(tensix::allow_cores_to_run(noc, attempts{3}).timed_out());
  CHECK(pci.peek(message) == 0xAA11);

  tensix::stop(tile);
  const std::uint64_t one_tile = pci.peek(tlb);
  pci.poke(control, 0);
  pci.poke(0x0BB1'21B0, 0);
  pci.on_write(control, [&](std::uint64_t /*value*/) {
    CHECK(pci.peek(message) == 0xAABA);
    CHECK(pci.peek(0x0BB1'21B0) == 0x47800);
    CHECK(pci.peek(tlb) == 0x412C'90FF); // from tile 1,1 to tile 9,11
    CHECK(pci.peek(tlb + 4) == 0x60);    // a broadcast, with strict ordering
    pci.poke(message, 0xBA);
  });
  CHECK(tensix::allow_cores_to_run(noc, attempts{3}).met);
  tensix::stop(tile);
  CHECK(pci.peek(tlb) == one_tile);
}

/// The linker sends this file's `ioctl` here. It answers as tt-kmd does, if the file is /dev/zero.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" int __wrap_ioctl(int file, unsigned long request, std::uint64_t* words) {
  char first = 1;
  errno = ENOTTY;
  if (::read(file, &first, 1) != 1 || request != 0xFA0B || (fcntl(file, F_GETFL) & O_APPEND) != 0)
    return -1;
  words[2] = words[0] == 16 << 20 ? 167 : words[0] == 2 << 20 ? 3 : 999;
  return 0;
}

TEST_CASE("a card's window is the one that the kernel driver gives out") {
  using doctest::Contains;
  CHECK(tensix::card{"/dev/zero", tensix::wormhole_b0{}}.window() == 167);
  CHECK(tensix::card{"/dev/zero", tensix::blackhole_a0{}}.window() == 3);
  CHECK_THROWS_WITH((tensix::card{"/dev/null", tensix::wormhole_b0{}}), Contains("no TLB window"));
  CHECK_THROWS_WITH((tensix::card{"/no/card", tensix::wormhole_b0{}}), Contains("/no/card: "));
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
  CHECK_THROWS_WITH((tensix::noc{bus, tensix::wormhole_b0{}, bar, checked(185)}),
                    "noc: window = 185 is outside 166..184");
  CHECK(bus.changes == 0);
}

TEST_CASE("the simulator backend refuses any other file") {
  using doctest::Contains;
  CHECK_THROWS_WITH((tensix::simulator{"/no/such/libttsim.so", tensix::wormhole_b0{}}),
                    Contains("/no/such/libttsim.so"));
  CHECK_THROWS_WITH((tensix::simulator{__FILE__, tensix::wormhole_b0{}}), Contains("simulator "));
  CHECK_THROWS_WITH((tensix::simulator{OTHER_LIBRARY, tensix::wormhole_b0{}}),
                    Contains("it is not a libttsim.so"));
}
