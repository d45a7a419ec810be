// The layer compiles as firmware does, and a whole configuration can be data in its image.
#include <tilehal/aie/aie1.hpp>
#include <tilehal/aie/aie2p.hpp>
#include <tilehal/aie/aieml.hpp>
#include <tilehal/aie/export.hpp>
#include <tilehal/aie/protected_registers.hpp>
#include <tilehal/aie/replay.hpp>
#include <tilehal/aie/transaction.hpp>

namespace aie = tilehal::aie;

constexpr auto loopback = [] {
  aie::transaction<16> list;
  const aie::mem_tile tile{list, aie::npu2{0}, {.column = 0, .row = 1}};
  tile.connect(aie::ports::dma<0>, aie::ports::dma<0>);
  tile.write_descriptor(0, {.length = 1024});
  tile.mm2s(0).start(0);
  return list;
}();

static_assert(loopback.size() == 2 + 8 + 1);

constexpr auto program = aie::export_transaction(loopback, aie::npu2{0});

bool run_program(std::uint64_t base) {
  tilehal::direct bus;
  const aie::npu2 chip{base};
  aie::with_protected_registers(
      bus, chip, [&] { aie::ungate_clock(bus, chip, {0, 1}); }, 0xF6D1'0000);
  return aie::replay(aie::transaction_binary{program}, bus, chip).met;
}

bool configure(std::uint64_t base, unsigned column) {
  tilehal::direct bus;
  return loopback.moved(aie::npu2{0}, {0, 1}, aie::npu2{base}, {column, 1}).replay(bus).met;
}
