// Atomic changes, keys, counters, byte orders, families, arrays and buffers.
#include "library/access/parts_fixture.hpp"

#include <array>
#include <bit>
#include <span>

using tilehal::checked;
using tilehal::masked;

static_assert(tilehal::mask_of(p.ctrl.mode) == 0x30 && tilehal::mask_of(p.ctrl.pin) == 0xFF'0000);
static_assert(tilehal::mask_of(p.ctrl.pin[2]) == 0x4'0000 &&
              tilehal::mask_of(p.ctrl.pin2) == 0x4'0000);
static_assert(tilehal::address(p, p.key, 0) == plain_at + 0x58);
static_assert(tilehal::address(p, p.tap, 4) == plain_at + 0x68);
static_assert(tilehal::address(p, p.grid, 1, 2) == plain_at + 0x94);
static_assert(tilehal::address(p, p.bank.slot, 1, 29) == plain_at + 0x15D);
static_assert(tilehal::lies_within(pads, pads_at, 0x300C) &&
              !tilehal::lies_within(pads, pads_at, 0x300B));
static_assert(sizeof(tilehal::handle<tilehal::direct, decltype(parts::port)>) == sizeof(void*));
static_assert(!std::is_convertible_v<tilehal::handle<recorder, decltype(p)>,
                                     tilehal::handle<recorder, decltype(parts::port)>>);
static_assert(!std::is_convertible_v<tilehal::handle<recorder, decltype(parts::port)>,
                                     tilehal::handle<recorder, decltype(parts::porta)>>);

namespace {

recorder* watched = nullptr;

/// Marks its lifetime in the log of `watched`.
struct marking_guard {
  marking_guard() { watched->log.push_back({'[', 0, 0}); }
  ~marking_guard() { watched->log.push_back({']', 0, 0}); }
  marking_guard(const marking_guard&) = delete;
  marking_guard& operator=(const marking_guard&) = delete;
};

/// A 64-bit counter, high word first, that goes up by one with each read.
struct running_counter {
  std::uint64_t now;

  template <class T> T read(std::uint64_t address) {
    ++now;
    return static_cast<T>(address == plain_at + 0x10 ? now >> 32 : now);
  }
};

/// A bus on which devices see every buffer at one address.
struct with_buffers : recorder {
  std::uint64_t answer = 0x2000'0000;
  const volatile void* pointer = nullptr;
  std::size_t bytes = 0;

  std::uint64_t bus_address(const volatile void* given, std::size_t size) {
    pointer = given;
    bytes = size;
    return answer;
  }
};

/// A bus with accesses of one width, in one direction.
struct bytes_in {
  template <std::same_as<std::uint8_t> T> T read(std::uint64_t address) const {
    return static_cast<T>(address);
  }
};

}

TEST_CASE_FIXTURE(parts_rig, "with aliases, changing bits is one store of their mask") {
  aliased.set_bits(pads.reset.adc, pads.reset.pin[checked(3)]);
  aliased.clear_bits(tilehal::one_store, pads.reset.spi, pads.reset.lanes = masked(0x105u));
  aliased.toggle_bits(pads.reset.lanes, pads.events.enable);
  CHECK(bus.take() == accesses{{'w', pads_at + 0x2000, 0x8'0001},
                               {'w', pads_at + 0x3000, 0x502},
                               {'w', pads_at + 0x1000, 0xFF00},
                               {'w', pads_at + 0x1004, 1}});

  aliased.set_bits(pads.power.deep); // an alias would not store the password
  CHECK(bus.take() == accesses{{'r', pads_at + 8, 0}, {'w', pads_at + 8, 0x5AFE'0001}});
}

TEST_CASE_FIXTURE(parts_rig,
                  "without aliases, changing bits spares flags and fires no pulse again") {
  const auto after = [&](auto change) {
    bus.memory[plain_at] = 0x8005'0112;
    change();
    const accesses made = bus.take();
    REQUIRE(made.size() == 2);
    return made[1].value;
  };
  CHECK(after([&] { plain.set_bits(p.ctrl.enable, p.ctrl.pin[1]); }) == 0x8007'0211);
  CHECK(after([&] { plain.set_bits(p.ctrl.go); }) == 0x8005'0212);
  CHECK(after([&] { plain.clear_bits(p.ctrl.mode, p.ctrl.pin[2]); }) == 0x8001'0200);
  CHECK(after([&] { plain.toggle_bits(p.ctrl.mode, p.ctrl.pin0); }) == 0x8004'0220);
  CHECK(after([&] { plain.set_bits(p.ctrl.mode = 2); }) == 0x8005'0230);
  CHECK(after([&] { plain.modify(p.ctrl.enable = true); }) == 0x8005'0211);

  plain.set_bits(tilehal::one_store, p.all.value); // nothing needs keeping
  plain.toggle_bits(p.all.value);
  CHECK(bus.take() == accesses{{'w', plain_at + 4, 0xFFFF'FFFF},
                               {'r', plain_at + 4, 0xFFFF'FFFF},
                               {'w', plain_at + 4, 0}});
}

TEST_CASE_FIXTURE(parts_rig, "a guard is held across the read and the write, and only if needed") {
  watched = &bus;
  constexpr auto guard = tilehal::guarded<marking_guard>;
  plain.modify(guard, p.ctrl.enable = true);
  aliased.set_bits(guard, pads.reset.adc);
  CHECK_THROWS(plain.modify(guard, p.ctrl.pin[1] = true, p.ctrl.pin[checked(1)] = false));
  CHECK(bus.take() == accesses{{'[', 0, 0},
                               {'r', plain_at, 0},
                               {'w', plain_at, 0x201},
                               {']', 0, 0},
                               {'w', pads_at + 0x2000, 1}});
  watched = nullptr;
}

TEST_CASE_FIXTURE(parts_rig, "write_from_zero drops reset values, but still spares flags") {
  plain.write(p.ctrl.enable = true);
  plain.write_from_zero(p.ctrl.enable = true);
  CHECK(bus.take() == accesses{{'w', plain_at, 0x231}, {'w', plain_at, 0x201}});
}

TEST_CASE_FIXTURE(parts_rig, "every store carries an always field's value") {
  const auto after = [&](auto change) {
    bus.memory[plain_at + 8] = 0x6969'000C;
    change();
    return bus.take().back().value;
  };
  CHECK(after([&] { plain.write(p.watchdog.hold = true); }) == 0x5A5A'0001);
  CHECK(after([&] { plain.write_from_zero(p.watchdog.hold = true); }) == 0x5A5A'0001);
  CHECK(after([&] { plain.modify(p.watchdog.hold = true); }) == 0x5A5A'0005);
  CHECK(after([&] { plain.toggle_bits(p.watchdog.speed); }) == 0x5A5A'0002);
  CHECK(after([&] { plain.write(plain.read(p.watchdog)); }) == 0x5A5A'0004);
  CHECK(after([&] { plain.acknowledge(plain.read(p.watchdog)); }) == 0x5A5A'000C);
  CHECK(after([&] { plain.write(p.watchdog.key = 0x5A5A); }) == 0x5A5A'0000);
  CHECK(after([&] { plain.write(p.watchdog.key = masked(1u)); }) == 0x5A5A'0000);
  CHECK_THROWS(plain.write(p.watchdog.key = checked(1)));
}

TEST_CASE("a counter gives only a value that it held, wherever the carry falls") {
  for (std::uint64_t start = 0x1'FFFF'FFF9; start < 0x2'0000'0002; ++start) {
    running_counter bus{start};
    const std::uint64_t seen = tilehal::open(bus, p).read(p.time);
    CHECK((seen > start && seen <= bus.now));
  }
}

TEST_CASE_FIXTURE(parts_rig, "a big-endian register has its most significant byte first") {
  using bytes = std::array<std::uint8_t, 4>;
  bus.memory[plain_at + 0x44] = std::bit_cast<std::uint32_t>(bytes{3, 0, 0, 7});
  CHECK(plain.read(p.version.major) == 3);
  CHECK(plain.poll(tilehal::attempts{1}, p.version.minor = 7).met);
  tilehal::any_bus erased{bus}; // it has write_masked
  tilehal::open(erased, p).modify(p.version.minor = 9);
  CHECK(bus.take().back().value == std::bit_cast<std::uint32_t>(bytes{3, 0, 0, 9}));

  tilehal::open(bus, parts::sensor).write(parts::sensor.limit = 0x1234);
  CHECK(bus.take() == accesses{{'w', 2, 0x12, 8}, {'w', 3, 0x34, 8}});
}

TEST_CASE_FIXTURE(parts_rig, "one handle serves each member of a family") {
  constexpr auto port = parts::port;
  bus.memory[0x4800'0000] = 0xA0;
  bus.memory[0x4800'0400] = 0x20;
  tilehal::handle<recorder, decltype(port)> any = tilehal::open(bus, parts::porta);
  any.modify(port.mode.pin[0] = 1);
  any = tilehal::open(bus, parts::portb);
  any.modify(port.mode.pin[0] = 1);
  CHECK(bus.memory[0x4800'0000] == 0xA1);
  CHECK(bus.memory[0x4800'0400] == 0x21);

  bus.take();
  any.write(port.mode.pin3 = 1); // the members agree on every other bit
  tilehal::open(bus, parts::porta).write_from_zero(port.status.enable = true);
  CHECK(bus.take() == accesses{{'w', 0x4800'0400, 0x60}, {'w', 0x4800'0004, 3}});
}

TEST_CASE_FIXTURE(parts_rig, "a field array runs on through several registers") {
  bus.memory[plain_at + 0x24] = 0x10;
  plain.modify(p.afr.sel[8] = 1, p.afr.sel[2] = 2, p.afr.sel[checked(15)] = 3);
  plain.write(tilehal::one_store, p.iser.line[checked(69)] = true);
  CHECK(bus.take() == accesses{{'r', plain_at + 0x24, 0x10},
                               {'w', plain_at + 0x24, 0x3000'0011},
                               {'r', plain_at + 0x20, 0},
                               {'w', plain_at + 0x20, 0x200},
                               {'w', plain_at + 0x38, 0x20}});
  CHECK(plain.read(p.afr.sel[15]) == 3);
  CHECK(plain.read(p.afr1.sel[15]) == 3);
  CHECK(plain.poll(tilehal::attempts{1}, p.afr.sel[9] = 1).met);
  plain.clear_bits(p.afr.sel[15]);
  plain.modify(p.afr.sel[1] = 4, p.afr.sel[9] = 5); // the same bits of two registers
  CHECK(bus.memory[plain_at + 0x24] == 0x51);
  bus.take();
  CHECK_THROWS(plain.modify(p.afr.sel[9] = 1, p.afr.sel[checked(9)] = 2));
  CHECK_THROWS(plain.write(p.iser.line[checked(70)] = true));
  CHECK(bus.log.empty());
}

TEST_CASE_FIXTURE(parts_rig, "an index is the number in the element's name") {
  plain.at(p.key, checked(0)).write(p.key = 1);
  plain.at(p.tap, checked(4)).write(p.tap.pin[0] = true);
  plain.at(p.tap, masked(3)).write(p.tap.pin[checked(3)] = true); // a gap gives the first
  plain.at(p.tap, tilehal::bounded<1, 2>{2}).write(p.tap.pin2 = true);
  plain.at(p.grid, 1, checked(0)).write(p.grid = 1);
  CHECK(bus.take() == accesses{{'w', plain_at + 0x58, 1},
                               {'w', plain_at + 0x68, 8},
                               {'w', plain_at + 0x60, 1},
                               {'w', plain_at + 0x64, 2},
                               {'w', plain_at + 0x8C, 1}});
  CHECK_THROWS_WITH(static_cast<void>(plain.at(p.tap, checked(3))),
                    "TAP{n}: index: the array has no element of that number");
  CHECK_THROWS(static_cast<void>(plain.at(p.grid, 0, checked(3))));
}

TEST_CASE("a masked index wraps around, with or without a divide instruction") {
  for (const std::uint32_t value : {0u, 29u, 30u, 59u, 1000u, 0x8000'0000u, 0xFFFF'FFFFu}) {
    CHECK(tilehal::detail::remainder_without_division<30>(value) == value % 30);
    CHECK(tilehal::bounded<0, 29>{masked(value)} == value % 30);
  }
  CHECK(tilehal::bounded<0, 29>{masked(-1)} == 29u);
  CHECK(tilehal::bounded<1, 3>{masked(std::int64_t{-3})} == 3u);
  CHECK(tilehal::bounded<-2, 2>{masked(3u)} == -2);
}

TEST_CASE("the bus decides a buffer's address, which is checked before any access") {
  with_buffers bus;
  tilehal::any_bus erased{bus};
  const auto plain = tilehal::open(erased, p);
  std::uint16_t frames[5]{};
  plain.write(p.source = tilehal::address_of(frames), p.all.value = plain.address_of(p.version));
  CHECK(bus.take() ==
        accesses{{'w', plain_at + 0x40, 0x2000'0000}, {'w', plain_at + 4, plain_at + 0x44}});
  CHECK((bus.pointer == frames && bus.bytes == 10));
  plain.modify(p.source = tilehal::address_of(std::span{frames}.subspan(2)));
  CHECK((bus.pointer == frames + 2 && bus.bytes == 6));
  plain.write(p.source = tilehal::address_of(frames + 1));
  CHECK((bus.pointer == frames + 1 && bus.bytes == 0));

  bus.take();
  bus.answer = std::uint64_t{1} << 32;
  CHECK_THROWS(plain.write(p.all.value = 1, p.source = tilehal::address_of(frames, 2)));
  CHECK(bus.log.empty());
}

TEST_CASE("any_bus takes a constant bus that has only some accesses") {
  const bytes_in bus;
  const tilehal::any_bus erased{bus};
  CHECK(erased.read<std::uint8_t>(7) == 7);
  CHECK_THROWS(erased.read<std::uint32_t>(0));
  CHECK_THROWS(erased.write<std::uint8_t>(0, 0));
  CHECK_THROWS(static_cast<void>(erased.bus_address(&bus, 1)));
}
