// Typed access, embedded descriptions and the backends.
#include "kept.hpp"
#include "support/files.hpp"

#include <tilehal/access/visit.hpp>
#include <tilehal/backend/mapped.hpp>
#include <tilehal/backend/mock.hpp>
#include <tilehal/backend/trace.hpp>
#include <tilehal/embed.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

#include <sstream>
#include <string>

using namespace tilehal::literals;
using tilehal::actual;
using tilehal::checked;
using tilehal::masked;

// A program's own globals must not make the library's headers warn under -Wshadow.
extern int bus, tile, value, first, last, count, mask, column, modules, out, source, range;

namespace {

constexpr auto cell = kept::grid;
constexpr auto csr = kept::uart0.csr;

constexpr char description[] = "tilehal 1\nmodule m at 0x10\n register R at 4\n  3:0 F";
constexpr auto embedded = tilehal::embed::regs<description>["m"_name];

static_assert(tilehal::address(embedded, embedded["r"_name]) == 0x14);
static_assert(tilehal::address(cell, cell.bd2, {.column = 3, .row = 2}) == 0x103'2208);
static_assert(tilehal::name_at(kept::Device, 0x5004).name == "IF");
static_assert(tilehal::lies_within(kept::uart1, 0x5000, 8));
static_assert(tilehal::pack(cell.bd.count = actual(256),
                            cell.bd.trigger = kept::Enums::event::true_) == 0x1'00FF);
static_assert(tilehal::unpack(cell.bd, 0x7F00)[cell.bd.step] == -1);
static_assert(tilehal::reset_value(csr)[csr.mode] == csr.mode.slow);
static_assert(tilehal::spec_of(csr.mode).lsb == 4 && tilehal::offset_of(kept::uart0.if_) == 4);
static_assert(static_cast<int>(kept::Interrupt::uart0) == 2);

}

TEST_CASE("tiles, arrays and windows") {
  tilehal::mock fake{kept::Device};
  for (const tilehal::tile_of<decltype(cell)> each : tilehal::tiles(cell))
    tilehal::open(fake, cell, each)
        .at(cell.bd, checked(2))
        .write(cell.bd.count = checked(actual(9)));
  const auto one = tilehal::open(fake, cell, checked(tilehal::coord{.column = 3u, .row = 2}));
  CHECK(one.read(actual(cell.bd2.count)) == 9);
  one.window(cell.memory).write(8, 77);
  CHECK(fake.peek(0x103'2008) == 77);
  CHECK_THROWS_AS(one.modify(cell.bd0.step = checked(64)), tilehal::error);
}

TEST_CASE("a named handle on an erased, traced bus") {
  tilehal::mock fake{kept::Device};
  std::ostringstream log;
  tilehal::trace traced{fake, kept::Device, log};
  tilehal::any_bus erased{traced};
  const tilehal::handle<tilehal::any_bus, decltype(kept::uart0)> uart =
      tilehal::open(erased, kept::uart1);
  const tilehal::bounded<0, 7> pin = masked(9);

  fake.poke(0x5000, 0x100);
  uart.modify(csr.mode = csr.mode.fast, csr.pin[pin] = true);
  CHECK(uart.poll(tilehal::attempts{2}, csr.done = true).met);
  tilehal::snapshot_of<decltype(csr)> seen = uart.read(csr);
  uart.acknowledge(seen);
  uart.write(seen.set(csr.enable = true));
  CHECK(uart.unsafe_read(csr) == 0x2'0021);
  CHECK(log.str().find("CSR") != std::string::npos);

  int fields = 0;
  tilehal::for_each_field(seen, [&](const char*, auto) { ++fields; });
  CHECK(fields == 11);
}

TEST_CASE("a mapped file, at a base given at run time") {
  const support::scratch_folder folder;
  const std::string file = folder.write("registers", std::string(64, '\0'));
  const auto placed = tilehal::based(kept::uart0, 0x20);
  tilehal::mapped mapping{tilehal::plain_file{file}, tilehal::range_of(placed)};
  const auto uart = tilehal::open(mapping, placed);
  uart.write(kept::uart0.if_ = 'A');
  uart.barrier();
  CHECK(support::read_file(file).at(0x24) == 'A');
}
