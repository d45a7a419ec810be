#include "library/access/recorder.hpp"
#include "sample.hpp"

#include <tilehal/embed/regs.hpp>
#include <tilehal/tilehal.hpp>

#include <doctest/doctest.h>

#include <string>
#include <string_view>

using namespace tilehal::literals;
using tilehal::checked;

namespace {

constexpr char text[] =
#include "sample.regs.inc"
    ;

constexpr auto chip = tilehal::embed::regs<text>;
constexpr auto mem = chip["memory"_name];
constexpr auto u = chip["UART0"_name];

bool same_text(const char* a, const char* b) {
  return a == nullptr || b == nullptr ? a == b : std::string_view{a} == b;
}

bool same_array(const tilehal::array_spec& a, const tilehal::array_spec& b) {
  return a.count == b.count && a.stride == b.stride && a.first == b.first &&
         same_text(a.labels, b.labels);
}

bool same_field(const tilehal::field_spec& a, const tilehal::field_spec& b) {
  return same_text(a.name, b.name) && a.lsb == b.lsb && a.bits == b.bits && a.access == b.access &&
         a.minus_one == b.minus_one && a.is_signed == b.is_signed && a.locked == b.locked &&
         a.limit == b.limit && a.minimum == b.minimum && a.maximum == b.maximum &&
         a.first_enumerator == b.first_enumerator && a.enumerators == b.enumerators &&
         same_array(a.array, b.array);
}

bool same_node(const tilehal::node_spec& a, const tilehal::node_spec& b) {
  return same_text(a.name, b.name) && a.offset == b.offset && a.width == b.width &&
         a.word_bits == b.word_bits && a.first_field == b.first_field && a.fields == b.fields &&
         a.reset == b.reset && a.window == b.window && a.descendants == b.descendants &&
         a.alternate == b.alternate && same_array(a.array, b.array);
}

}

static_assert(tilehal::address(mem, mem["dma_bd4_2d_y"_name], {.column = 49, .row = 8}) ==
              0x200'18A1'D08C);
static_assert(tilehal::name_at(chip, 0x4000'3154).name == "CHB.STEP1");
static_assert(std::is_same_v<tilehal::handle<recorder, decltype(u)>,
                             tilehal::handle<recorder, decltype(chip["uart1"_name])>>);

TEST_CASE("the compiler builds the tables that the generator writes") {
  const auto embedded = modules_of(chip);
  const auto generated = modules_of(sample::Device);
  REQUIRE(embedded.size() == generated.size());
  for (std::size_t m = 0; m < generated.size(); ++m) {
    const tilehal::module_spec &ours = embedded.data()[m], &theirs = generated.data()[m];
    CHECK(same_text(ours.name, theirs.name));
    CHECK(ours.where == theirs.where);
    CHECK(ours.layout.end == theirs.layout.end);
    REQUIRE(ours.layout.node_count == theirs.layout.node_count);
    for (std::uint32_t n = 0; n < ours.layout.node_count; ++n) {
      const tilehal::node_spec& node = ours.layout.nodes[n];
      REQUIRE(same_node(node, theirs.layout.nodes[n]));
      for (std::uint32_t f = node.first_field; f < node.first_field + node.fields; ++f)
        CHECK(same_field(ours.layout.fields[f], theirs.layout.fields[f]));
    }
  }
}

TEST_CASE("names that the compiler looks up give the same typed access") {
  constexpr auto y = mem["dma_bd_2d_y"_name];
  constexpr auto trigger = mem["trigger"_name];
  constexpr auto mode = u["pins"_name]["mode"_name];
  constexpr auto gate = u["limits"_name]["gate"_name];
  recorder bus;
  const auto tile = tilehal::open(bus, mem, {.column = 3, .row = 2});
  const auto uart = tilehal::open(bus, u);

  tile.at(y, 4).write(y["y_wrap"_name] = tilehal::actual(16));
  tile.write(trigger["start"_name] = trigger["stop"_name]["true_"_name]);
  tile.window(mem["datamemory"_name]).write(8, 9);
  uart.write(u["cc2"_name] = 5, u["chb"_name]["step1"_name]["size"_name] = 6);
  uart.write(mode[checked(2)] = mode["output"_name], gate = gate["unlatch"_name]);
  CHECK(bus.take() == accesses{{'w', 0x200'0189'D08C, 0xF'0000},
                               {'w', 0x200'0189'F000, 1},
                               {'w', 0x200'0188'0008, 9},
                               {'w', 0x4000'2054, 5},
                               {'w', 0x4000'2154, 6},
                               {'w', 0x4000'2060, 0xFF'0010},
                               {'w', 0x4000'2024, 0x1000}});
  CHECK(uart.read(gate) == gate["ajar"_name]);
  CHECK_THROWS_WITH(uart.write(u["ctrl"_name]["bits"_name] = checked(16)),
                    "CTRL.Bits = 16 is outside 0..15");
}

TEST_CASE("32 modules are embedded, and one more is refused") {
  const auto error_with = [](unsigned modules) {
    tilehal::description::text source{"tilehal 1\nmodule m0 at 0\n  register R at 0\n"};
    for (unsigned n = 1; n < modules; ++n)
      source << "module m" << n << " at " << 4 * n << " like m0\n";
    const auto parsed =
        tilehal::embed::detail::freeze(tilehal::description::read_regs(source.view()));
    return std::string{parsed.error.characters, parsed.error.length};
  };
  CHECK(error_with(32) == "");
  CHECK(error_with(33) == "too large to embed: use tilehal generate");
}
