// What each case must do beyond its table. reference.svd compiles this program with -std=gnu++20,
// against the headers that it has just generated, and runs it.
#include <cerrno>
#include <cstdio>
#include <termios.h>

#include "alternate_group.hpp"
#include "enum_default_dontcare.hpp"
#include "enum_faults.hpp"
#include "keywords_and_macros.hpp"
#include "repeated_reserved.hpp"
#include "reset_wider.hpp"
#include "w1c_beside_rw.hpp"
#include "wide_64.hpp"

#include <tilehal/tilehal.hpp>

namespace {

int failures = 0;

#define EXPECT(...)                                                                                \
  failures += (__VA_ARGS__) ? 0 : std::fprintf(stderr, "failed: %s\n", #__VA_ARGS__)

/// One word that every address reaches, and the record of the accesses to it.
struct probe {
  std::uint64_t word = 0, address = 0;
  unsigned accesses = 0, bits = 0;

  template <class T> T read(std::uint64_t at) {
    address = at, bits = 8 * sizeof(T), ++accesses;
    return static_cast<T>(word);
  }
  template <class T> void write(std::uint64_t at, T value) {
    address = at, bits = 8 * sizeof(T), ++accesses;
    word = value;
  }
};

void both_views_are_reachable() {
  constexpr auto dial = alternate_group::dial;
  probe bus;
  tilehal::open(bus, dial).write(dial.shape_drive.duty = 0xfe);
  EXPECT(bus.address == 0x40090008 && bus.word == 0xfe);
  EXPECT(tilehal::open(bus, dial).read(dial.shape_listen.edge) == 2 && bus.address == 0x40090008);
}

void defaults_and_dont_care_bits_are_read() {
  constexpr auto ratio = enum_default_dontcare::gear.pick.ratio;
  for (unsigned value = 0; value < 8; ++value) {
    probe bus{value};
    const auto expected = value >= 4   ? ratio.fast
                          : value >= 2 ? ratio.other
                          : value == 1 ? ratio.v01
                                       : ratio.v000;
    EXPECT(tilehal::open(bus, enum_default_dontcare::gear).read(ratio) == expected);
  }
}

template <class Field>
concept has_harder = requires(Field field) { field.harder; };

void faulty_enumerators_do_no_harm() {
  constexpr auto tone = enum_faults::bell.tone;
  EXPECT(!has_harder<decltype(tone.loud)>);
  EXPECT(tilehal::pack(tone.loud = tone.loud.hard, tone.rings = tone.rings.the_bell_is) == 1);
  EXPECT(tilehal::pack(tone.rings = tone.rings.the_bell_is_2) == 2);
}

void keywords_and_reserved_fields_compile() {
  constexpr auto reg = keywords_and_macros::and_.if_;
  EXPECT(tilehal::pack(reg.eof = 1, reg.errno_ = 1, reg.linux_ = 1) == 0x34);
  EXPECT(tilehal::pack(repeated_reserved::gate.latch.hold = 1) == 0x10);
}

void resets_are_cut_to_their_registers() {
  const tilehal::layout_spec& layout = tilehal::spec_of(reset_wider::dog).layout;
  EXPECT(layout.nodes[0].reset == 0xff && layout.nodes[1].reset == 0xffff);
}

void flags_are_spared() {
  constexpr auto trap = w1c_beside_rw::trap;
  for (const std::uint64_t before : {0x300u, 0x000u}) {
    probe bus{before};
    tilehal::open(bus, trap).modify(trap.csr.arm = 1);
    EXPECT(bus.word == 0x201);
  }
}

void wide_registers_take_one_access() {
  constexpr auto orbit = wide_64::orbit;
  probe bus;
  const auto handle = tilehal::open(bus, orbit);
  handle.write(orbit.epoch.all = UINT64_MAX);
  EXPECT(bus.word == UINT64_MAX && bus.accesses == 1 && bus.bits == 64 &&
         bus.address == 0x20'0000'0000);
  handle.modify(orbit.aim.span = 0, orbit.aim.go = 0);
  EXPECT(bus.word == 0x7ff0'0000'0000'0fff && bus.accesses == 3);
}

}

int main() {
  both_views_are_reachable();
  defaults_and_dont_care_bits_are_read();
  faulty_enumerators_do_no_harm();
  keywords_and_reserved_fields_compile();
  resets_are_cut_to_their_registers();
  flags_are_spared();
  wide_registers_take_one_access();
  return failures == 0 ? 0 : 1;
}
