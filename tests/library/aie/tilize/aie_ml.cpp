#include "rig.hpp"

#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/protected_registers.hpp>
#include <tilehal/aie/transaction.hpp>
#include <tilehal/backend/deadline.hpp>

#include <algorithm>
#include <chrono>
#include <thread>

namespace {

constexpr data_format narrow = data_format::UInt16, wide = data_format::Float32;

struct mem_tile_rig : rig<aie::ve2802> {
  mem_tile_rig() : rig{{}, aie::model::ve2802, {.column = 0, .row = 2}} {}
};

}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: blocks up to the largest equal the reference") {
  for (std::uint32_t block = 1; block <= 17; ++block) {
    check_block(block, narrow);
    check_block(block, wide);
  }
  for (const std::uint32_t block : {33U, 64U, 65U, 127U, 128U})
    check_block(block, narrow);
  for (const std::uint32_t block : {63U, 64U})
    check_block(block, wide);
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: untilize gives the rows back, and spares the gaps") {
  for (const data_format format : {narrow, wide}) {
    const std::uint32_t largest = engine.max_untilize_block({format, format});
    check_untilize(1, 2 * largest - 2, format);
    check_untilize(3, 2, format);
    check_untilize(largest, 0, format);
    check_block(2, format);
  }
}

TEST_CASE("AIE-ML: the protected registers are opened with the stores of AMD's driver") {
  aie::transaction<16> ours, theirs;
  aie::with_protected_registers(
      ours, aie::ve2802{}, [&] { aie::ungate_clock(ours, aie::ve2802{}, {0, 1}); }, 0xF70A'0000);
  const auto store = [&](std::uint64_t address, std::uint32_t value) {
    theirs.write(address, value);
    theirs.poll_masked(address, 0U, 0U, 1);
  };
  for (const std::uint32_t control : {0x2501U, 0x2500U}) {
    store(0xF70A'000C, 0xF9E8'D7C6);
    store(0xF70A'0200, control);
    store(0xF70A'000C, 0);
    if (control == 0x2501)
      theirs.write_masked(0x200'000F'FF20, 1U, 1U);
  }
  CHECK(std::ranges::equal(ours, theirs));
}

TEST_CASE("AIE-ML: an engine can leave a protected clock to others") {
  constexpr aie::ve2802 device;
  constexpr std::uint64_t npi = 0xF6D1'0000;
  tilehal::mock bus{device, based(aie_npi::npi, npi)};
  aie::model::array model{aie::model::ve2802, {.npi_address = npi}};
  bus.attach(model);
  CHECK_FAILS(aie::ungate_clock(bus, device, {37, 1}),
              "the column's clock is a protected register");

  const auto ungate = [&] { aie::ungate_clock(bus, device, {37, 1}); };
  aie::with_protected_registers(bus, device, ungate, npi);
  aie::tilize_engine engine{bus, device, {.column = 37, .row = 1}, aie::platform_clocks};
  engine.tile().memory().write_word(4 * 16, 7);
  engine.begin_tilize({}, 1);
  engine.tilize({{}, 1, 0, 0x1000});
  CHECK(engine.tile().memory().read_word(0x1000 + 4 * 256) == 7);

  CHECK_FAILS(aie::with_protected_registers(
                  bus, device, [] { tilehal::fail("it", "threw"); }, npi),
              "it: threw");
  CHECK_FAILS(aie::gate_column(bus, device, {37, 0}), "protected register");
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: a deadline bounds each wait anew") {
  using namespace std::chrono_literals;
  aie::tilize_engine timed{
      bus, aie::ve2802{}, {.column = 1, .row = 1}, aie::platform_clocks, tilehal::deadline{100ms}};
  timed.begin_tilize({}, 1);
  timed.tile().close(aie::ports::dma<0>);
  std::this_thread::sleep_for(100ms);
  const auto start = std::chrono::steady_clock::now();
  CHECK_FAILS(timed.tilize({{}, 1, 0, 0x1000}), "AI Engine tilize: timed out");
  CHECK(std::chrono::steady_clock::now() - start >= 5ms);

  aie::tilize_engine patient{
      bus, aie::ve2802{}, {2, 1}, aie::platform_clocks, tilehal::deadline{1h}};
  patient.begin_tilize({}, 1);
  CHECK_NOTHROW(patient.tilize({{}, 1, 0, 0x1000}));
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: buffers wrap around, and the input changes") {
  check_long_kernel();
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: a block too large is named, with no register touched") {
  buffer(0, 0, 129, narrow);
  buffer(1, 0, 65, wide);
  buffer(16, 0x48000, 1, narrow);
  buffer(17, 0x48000, 1, wide);
  CHECK_FAILS(tilize_init(0, 129, 16), "block = 129 is outside 1..128");
  CHECK_FAILS(tilize_init(1, 65, 17), "block = 65 is outside 1..64");
  CHECK(bus.reads() + bus.writes() == 0);
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: a count left in the lock does not end the wait early") {
  engine.tile().lock(0).set(5);
  check_block(4, narrow);
}

TEST_CASE_FIXTURE(mem_tile_rig, "AIE-ML: a closed port is a timeout and a named stall") {
  buffer(0, 0, 1, narrow);
  buffer(16, 0x4000, 1, narrow);
  tilize_init(0, 1, 16);
  engine.tile().close(aie::ports::dma<0>);
  CHECK_FAILS(tilizes(0, 1, 16, narrow), "AI Engine tilize: timed out");
  CHECK(model.stalls().at(0).ends_with("slave DMA 0 of tile (0,2) is off"));
}

TEST_CASE("AIE-ML: the model visits the addresses that a compute tile's descriptor lists") {
  using tile = aie::compute_tile<tilehal::mock, aie::ve2802>;
  check_addresses<tile>(
      aie::ve2802{}, aie::model::ve2802, {.column = 37, .row = 9}, 0, [](dice& roll, bool) {
        const std::uint32_t runs = roll.number(1, 64);
        return tile::descriptor{.address = checked(4 * roll.number(0, 0x3FFF)),
                                .length = checked(4 * roll.number(0, 400)),
                                .d0 = {roll(1, 8192), roll(0, 255)},
                                .d1 = {roll(1, 8192), roll(0, 255)},
                                .d2 = {roll(1, 8192)},
                                .iteration = {roll(1, 8192), checked(runs), roll(0, runs - 1)}};
      });
}

TEST_CASE("AIE-ML: the model visits the addresses that a mem tile's descriptor lists") {
  using tile = aie::mem_tile<tilehal::mock, aie::ve2802>;
  constexpr std::uint32_t own = 0x80000, longest = 0x20000;
  check_addresses<tile>(
      aie::ve2802{}, aie::model::ve2802, {.column = 5, .row = 1}, own,
      [](dice& roll, bool receiving) {
        const std::uint32_t runs = roll.number(1, 64);
        const bool pads = !receiving && roll.number(0, 1) == 0;
        tile::descriptor made{.address = checked(own + 4 * roll.number(0, longest - 1)),
                              .length = checked(4 * roll.number(0, 900)),
                              .d0 = {roll(1, longest), roll(pads, 1023)},
                              .d1 = {roll(1, longest), roll(pads, 1023)},
                              .d2 = {roll(1, longest), roll(pads, 1023)},
                              .d3 = {roll(1, longest)},
                              .iteration = {roll(1, longest), checked(runs), roll(0, runs - 1)}};
        if (pads)
          made.padding = {
              {roll(0, 63), roll(0, 63)}, {roll(0, 2), roll(0, 31)}, {roll(0, 1), roll(0, 15)}};
        return made;
      });
}
