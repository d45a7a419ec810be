// What a vendor's file leaves open, and what an interrupt handler needs.
#include "library/access/parts_fixture.hpp"

#include <tilehal/access/visit.hpp>

#include <string>

namespace {

constexpr auto v = parts::vendor;
constexpr auto s = parts::serial;
constexpr std::uint64_t vendor_at = 0x4003'0000, serial_at = 0x4004'0000;

/// A recorder that is also told modes, and sees every buffer at `buffer_at`.
struct modal_recorder : recorder {
  std::vector<std::uint32_t> modes;
  std::uint64_t buffer_at = 0;

  void use_mode(std::uint32_t mode) { modes.push_back(mode); }
  [[nodiscard]] std::uint64_t bus_address(const volatile void*, std::size_t) const {
    return buffer_at;
  }
};

/// Every bit reads as 0, until the 70,000th read.
struct slow_bus {
  unsigned reads = 0;

  template <class T> T read(std::uint64_t) { return ++reads < 70'000 ? T{} : static_cast<T>(~T{}); }
};

struct vendor_rig {
  modal_recorder bus;
  tilehal::handle<modal_recorder, decltype(v)> unit = tilehal::open(bus, v);
  tilehal::handle<modal_recorder, decltype(s)> serial = tilehal::open(bus, s);
};

}

static_assert(tilehal::mask_of(s.intflag.sent, s.intflag.error) == 5);
static_assert(tilehal::mask_of(p.ctrl.enable, p.ctrl.pin[2], p.ctrl.mode) == 0x4'0031);
static_assert(tilehal::pack(v.place.place = true) == 1);
static_assert(TILEHAL_HAS(s.out, loop) && !TILEHAL_HAS(s.outset, loop));

TEST_CASE_FIXTURE(vendor_rig, "a suspect is read, and a store that names every suspect is made") {
  bus.memory[vendor_at] = 0x103;
  CHECK(unit.read(v.sr.update));
  unit.modify(v.sr.update = false, v.sr.capture = true);
  unit.write(v.pending.line0 = true, v.pending.line1 = false);
  CHECK(bus.take() == accesses{{'r', vendor_at, 0x103},
                               {'r', vendor_at, 0x103},
                               {'w', vendor_at, 0x102},
                               {'w', vendor_at + 4, 1}});
}

TEST_CASE_FIXTURE(vendor_rig, "what looks like received data is read by name, and written") {
  bus.memory[vendor_at + 8] = 0x141;
  CHECK(unit.read(v.dr.data) == 0x41);
  unit.write(v.dr.data = 7);
  CHECK(bus.take() == accesses{{'r', vendor_at + 8, 0x141}, {'w', vendor_at + 8, 7}});
}

TEST_CASE_FIXTURE(vendor_rig, "an unknown reset value stops only a write that needs it") {
  unit.write(v.mode.speed = 3);
  unit.write_from_zero(v.mode.on = true);
  CHECK(bus.take() == accesses{{'w', vendor_at + 0xC, 0x103}, {'w', vendor_at + 0xC, 0x100}});
}

TEST_CASE_FIXTURE(vendor_rig, "an address lies in place, or is a field's value") {
  const int buffer = 0;
  bus.buffer_at = 0x12'3450;
  unit.write(v.base.address = tilehal::in_place(tilehal::address_of(buffer)), v.base.on = true,
             v.half.address = tilehal::as_value(tilehal::address_of(buffer)));
  unit.write(v.base.address = tilehal::in_place(unit.address_of(v.base)));
  CHECK(bus.take() == accesses{{'w', vendor_at + 0x10, 0x12'3451},
                               {'w', vendor_at + 0x14, 0x1234'5000},
                               {'w', vendor_at + 0x10, vendor_at + 0x10}});

  bus.buffer_at = 0x12'3458;
  CHECK_THROWS_WITH(unit.write(v.base.address = tilehal::in_place(tilehal::address_of(buffer))),
                    "BASE.Address: the address is not aligned to the field's lowest bit");
  bus.buffer_at = 0x1'0000'0000;
  CHECK_THROWS(unit.write(v.base.address = tilehal::in_place(tilehal::address_of(buffer))));
  CHECK(bus.log.empty());
}

TEST_CASE_FIXTURE(vendor_rig, "one bit toggles by name, and a read-only flag is spared") {
  bus.memory[vendor_at + 0x18] = 0x1B;
  unit.modify(v.ep.parity = v.ep.parity.odd, v.ep.state = 1);
  CHECK(bus.take().back() == access_made{'w', vendor_at + 0x18, 0x15});
}

TEST_CASE_FIXTURE(vendor_rig, "an msb0 field holds its value reversed") {
  constexpr auto reg = v.backwards;
  unit.write(reg.count = 1, reg.kind = reg.kind.first, reg.trim = -2);
  CHECK(bus.take().back().value == 0x8748);
  const auto seen = unit.read(reg);
  CHECK((seen[reg.count] == 1 && seen[reg.kind] == reg.kind.first && seen[reg.trim] == -2));
  unit.modify(reg.count = tilehal::masked(0x13u), reg.trim = tilehal::checked(1));
  CHECK(bus.take().back().value == 0x884C);
  CHECK(unit.poll(tilehal::attempts{1}, reg.count = 3).met);
  std::string shown;
  tilehal::for_each_field(seen,
                          [&](const char*, auto value) { shown += std::to_string(value) + ' '; });
  CHECK(shown == "1 1 -2 1 ");
}

TEST_CASE_FIXTURE(vendor_rig, "a shadowed register is read once and stored twice") {
  bus.memory[vendor_at + 0x20] = 2;
  unit.modify(v.guarded.a = true);
  CHECK(bus.take() == accesses{{'r', vendor_at + 0x20, 2},
                               {'w', vendor_at + 0x20, 3},
                               {'w', vendor_at + 0x20, 3}});
}

TEST_CASE_FIXTURE(vendor_rig, "bits change by one store to their set or clear register") {
  serial.set_bits(tilehal::one_store, s.out.pins = 5);
  serial.clear_bits(tilehal::one_store, s.out.pins);
  serial.set_bits(tilehal::one_store, s.intenset.sent, s.intenset.error);
  serial.clear_bits(tilehal::one_store, s.intenset.received);
  CHECK(bus.take() == accesses{{'w', serial_at + 8, 5},
                               {'w', serial_at, 0xF},
                               {'w', serial_at + 0xD, 5, 8},
                               {'w', serial_at + 0xC, 2, 8}});

  serial.set_bits(s.out.pins = 1, s.out.loop); // OUTSET does not reach Loop
  CHECK(bus.take() == accesses{{'r', serial_at + 4, 0}, {'w', serial_at + 4, 0x101}});
}

TEST_CASE("an alias that is free is used, beside one that lies on a register") {
  recorder bus;
  tilehal::open(bus, parts::crowded).set_bits(parts::crowded.second.on);
  CHECK(bus.take() == accesses{{'w', 0x4005'0020, 1}});
}

TEST_CASE_FIXTURE(vendor_rig, "a handler finds and clears the flags that are pending and enabled") {
  bus.memory[serial_at + 0xE] = 7;
  bus.memory[serial_at + 0xD] = 5;
  const auto pending = serial.read(s.intflag);
  const auto due = pending & serial.read(s.intenset);
  CHECK((due[s.intflag.sent] && !due[s.intflag.received]));
  CHECK(due.any(s.intflag.received, s.intflag.error));
  CHECK(!due.any(s.intflag.received));
  bus.take();
  serial.acknowledge(due);
  serial.acknowledge(s.intflag.received);
  serial.acknowledge(s.intflag);
  CHECK(bus.take() == accesses{{'w', serial_at + 0xE, 5, 8},
                               {'w', serial_at + 0xE, 2, 8},
                               {'w', serial_at + 0xE, 6, 8}});
}

TEST_CASE("a flag is not taken for enabled because some other field is set at its bit") {
  constexpr auto line = parts::line;
  const auto due = tilehal::unpack(line.status, 7) & tilehal::unpack(line.control, 3);
  CHECK((due[line.status.rxflag] && !due[line.status.txflag]));
  recorder bus;
  tilehal::open(bus, line).acknowledge(due);
  CHECK(bus.take() == accesses{{'w', 0x4006'0000, 2}});
}

TEST_CASE("acknowledging through a family keeps a setting that only some members have") {
  constexpr auto any = parts::timer;
  recorder bus;
  const tilehal::handle<recorder, decltype(any)> timer = tilehal::open(bus, parts::timera);
  bus.memory[0x4007'0000] = 0x502;
  bus.memory[0x4007'0008] = 2;
  timer.acknowledge(any.csr.done);
  CHECK(bus.take().back().value == 0x502);
  timer.acknowledge(timer.read(any.csr) & timer.read(any.mask));
  CHECK(bus.take().back().value == 0x502);
}

TEST_CASE_FIXTURE(parts_rig, "acknowledging by name keeps settings, and writes 0 where 0 clears") {
  bus.memory[plain_at] = 0x331;
  plain.acknowledge(p.ctrl.lost);
  CHECK(bus.take() == accesses{{'r', plain_at, 0x331}, {'w', plain_at, 0x31}});
  plain.acknowledge(p.ctrl);
  CHECK(bus.take().back().value == 0x131);
  const auto due = tilehal::unpack(p.ctrl, 0x331) & tilehal::unpack(p.all, 0x100);
  CHECK(due.raw() == 0x131);
}

TEST_CASE("a wait with no bound reads until its condition holds") {
  slow_bus bus;
  tilehal::open(bus, v).poll(tilehal::forever, v.sr.busy = true);
  CHECK(bus.reads == 70'000);
}

TEST_CASE_FIXTURE(vendor_rig, "a bus is told which of the registers at one address is meant") {
  serial.write(s.out.loop = true);
  CHECK(bus.modes.empty());
  serial.modify(s.spi_ctrl.enable = true);
  tilehal::any_bus erased{bus};
  static_cast<void>(tilehal::open(erased, s).read(s.i2c_ctrl.enable));
  constexpr std::uint32_t spi = spec_of(s.spi_ctrl).mode, i2c = spec_of(s.i2c_ctrl).mode;
  static_assert(spi != 0 && i2c != 0 && spi != i2c);
  CHECK(bus.modes == std::vector<std::uint32_t>{spi, 0, i2c, 0});
}

TEST_CASE_FIXTURE(vendor_rig,
                  "a vendor's pointer opens a module, and a missing field is passed over") {
  struct vendor_type {
    volatile std::uint32_t words[2];
  } in_memory{};
  const tilehal::direct direct;
  const auto at_pointer = tilehal::open(direct, tilehal::based(s, &in_memory));
  TILEHAL_IF_HAS(s.out, loop, at_pointer.write(loop = true));
  TILEHAL_IF_HAS(s.outclr, loop, at_pointer.write(loop = true));
  CHECK((in_memory.words[0] == 0 && in_memory.words[1] == 0x100));

  tilehal::open(bus, tilehal::based(s, reinterpret_cast<vendor_type*>(0x5000)))
      .write(s.out.loop = true);
  CHECK(bus.take() == accesses{{'w', 0x5004, 0x100}});
}

TEST_CASE("a vendor's pointer opens a cluster, or the element of an array that lies there") {
  recorder bus;
  const auto* const pointer = reinterpret_cast<const char*>(0x5000);
  tilehal::open(bus, tilehal::based(parts::line.usart, pointer)).write(parts::line.usart.baud = 9);
  tilehal::open(bus, tilehal::based(p.bank, pointer)).at(p.bank.slot, 3).write(p.bank.slot = 7);
  CHECK(bus.take() == accesses{{'w', 0x5004, 9}, {'w', 0x5003, 7, 8}});

  std::uint32_t words[2]{};
  const tilehal::direct direct;
  tilehal::open(direct, tilehal::based(parts::line.usart, words)).write(parts::line.usart.baud = 9);
  CHECK(words[1] == 9);
}
