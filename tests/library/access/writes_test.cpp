#include "library/access/fixture.hpp"

#include <array>

using tilehal::checked;

TEST_CASE_FIXTURE(rig, "write never reads, and gives unnamed bits their reset value") {
  tile.write(y.y_wrap = 15, y.y_offset = 64);
  uart.write(u.ctrl.enable = true);
  uart.write(u.tasks_start = 1);
  CHECK(bus.take() ==
        accesses{{'w', y_at, 0xF'0040}, {'w', uart_at + 4, 0x8000'0031}, {'w', uart_at, 1}});
}

TEST_CASE_FIXTURE(rig, "write spares flags") {
  uart.write(u.status.arm = 1);
  CHECK(stored() == 0xA01);
  uart.write(u.status.jammed = 0, u.status.sprung = 1);
  CHECK(stored() == 0x900);
}

TEST_CASE_FIXTURE(rig, "modify keeps ordinary and reserved bits") {
  bus.memory[y_at] = 0xFFFF'FFFF;
  tile.modify(y.y_increment = tilehal::actual(8), y.y_offset = 0);
  CHECK(bus.take() == accesses{{'r', y_at, 0xFFFF'FFFF}, {'w', y_at, 0x07FF'E000}});
}

TEST_CASE_FIXTURE(rig, "modify spares every kind of flag, whatever it read") {
  for (const std::uint32_t flags : {0x000u, 0xF00u, 0x500u, 0xA00u}) {
    bus.memory[uart_at + 8] = flags | 0x8000;
    uart.modify(u.status.arm = 1);
    CHECK(stored() == 0x8A01);
  }
}

TEST_CASE_FIXTURE(rig, "modify skips its read where nothing needs keeping") {
  uart.modify(u.flags.mode = 2);
  uart.modify(u.count.hits = 7);
  uart.modify(u.small.value = 5);
  CHECK(bus.take() == accesses{{'w', uart_at + 0xC, 0x80, 8},
                               {'w', uart_at + 0x1C, 7, 16},
                               {'w', uart_at + 0x28, 5}});
}

TEST_CASE_FIXTURE(rig, "a call makes one access to each register, in the order written") {
  uart.write(u.cc3 = 3, u.ctrl.bits = 1, u.ctrl.enable = 1, u.cc1 = 1);
  CHECK(bus.take() == accesses{{'w', uart_at + 0x58, 3},
                               {'w', uart_at + 4, 0x8000'0011},
                               {'w', uart_at + 0x50, 1}});
  uart.modify(u.status.arm = 1, u.ctrl.bits = 2);
  CHECK(bus.take() == accesses{{'r', uart_at + 8, 0},
                               {'w', uart_at + 8, 0xA01},
                               {'r', uart_at + 4, 0x8000'0011},
                               {'w', uart_at + 4, 0x8000'0021}});
}

TEST_CASE_FIXTURE(rig, "a wide register is one access, or words from the lowest up") {
  uart.write(u.long_.value = 0xFFFF'FFFF'FFFF'FFFF);
  CHECK(bus.take() == accesses{{'w', uart_at + 0x30, ~std::uint64_t{0}, 64}});

  bus.memory[uart_at + 0x3C] = 0xF000'0000;
  uart.modify(u.split.middle = 0xABCD);
  CHECK(bus.take() == accesses{{'r', uart_at + 0x38, 0},
                               {'r', uart_at + 0x3C, 0xF000'0000},
                               {'w', uart_at + 0x38, 0xCD00'0000},
                               {'w', uart_at + 0x3C, 0xF000'00AB}});
  CHECK(uart.read(u.split.middle) == 0xABCD);
  bus.take();

  const tilehal::wide<128> payload{0x1122'3344'5566'7788, 0x99};
  uart.write(u.huge.payload = checked(payload), u.huge.tag = 0xEE);
  CHECK(bus.take() == accesses{{'w', uart_at + 0x40, 0x6677'88EE},
                               {'w', uart_at + 0x44, 0x2233'4455},
                               {'w', uart_at + 0x48, 0x9911},
                               {'w', uart_at + 0x4C, 0}});
  CHECK(uart.read(u.huge.payload) == payload);
}

TEST_CASE_FIXTURE(rig, "a snapshot is one load") {
  bus.memory[uart_at + 0x10] = 0x141;
  const auto data = uart.read(u.data);
  CHECK(data[u.data.valid]);
  CHECK(data[u.data.byte] == 'A');
  CHECK(bus.take() == accesses{{'r', uart_at + 0x10, 0x141}});
}

TEST_CASE_FIXTURE(rig, "writing a snapshot back spares the flags that it did not set") {
  auto status = tilehal::unpack(u.status, 0x8500);
  uart.write(status.set(u.status.arm = 1));
  CHECK(stored() == 0x8A01);
  uart.write(status.set(u.status.sprung = 1, u.status.jammed = 0));
  CHECK(stored() == 0x8901);
}

TEST_CASE_FIXTURE(rig, "acknowledge clears exactly the flags seen") {
  uart.acknowledge(tilehal::unpack(u.status, 0x001));
  CHECK(stored() == 0xA01);
  uart.acknowledge(tilehal::unpack(u.status, 0xF01));
  CHECK(stored() == 0x901);
  uart.acknowledge(tilehal::unpack(u.flags, 0x45));
  CHECK(bus.take() == accesses{{'w', uart_at + 0xC, 0x45, 8}});
}

TEST_CASE_FIXTURE(rig, "an array of fields takes an index") {
  constexpr auto mode = u.pins.mode;
  for (unsigned pin = 0; pin < 8; ++pin) {
    bus.memory[uart_at + 0x60] = 0xFFFF;
    uart.modify(mode[checked(pin)] = mode.output, u.pins.edge[checked(pin)] = 0);
    CHECK(stored() == (0xFF'FFFFu ^ 2u << 2 * pin ^ 0x1'0000u << pin));
    CHECK(uart.read(mode[checked(pin)]) == mode.output);
  }
  uart.write(mode[1] = 2, u.pins.mode2 = mode.output, mode[tilehal::masked(15)] = 3);
  CHECK(stored() == 0xFF'C018);

  CHECK_THROWS_WITH(uart.modify(mode[checked(8)] = 1), "PINS.Mode{n}: index = 8 is outside 0..7");
  CHECK_THROWS_WITH(uart.write(u.cc1 = 1, mode[2] = 1, mode[checked(2)] = 0),
                    "PINS: a field is named twice");
  CHECK_THROWS(uart.write(mode[2] = 1, u.pins.mode2 = 0));
  CHECK(bus.log.empty());
}

TEST_CASE_FIXTURE(rig, "raw access obeys no rule but the width") {
  uart.unsafe_write(u.status, 0xFFFF'FFFF);
  CHECK(uart.unsafe_read(u.tasks_start) == 0);
  CHECK(bus.take() == accesses{{'w', uart_at + 8, 0xFFFF'FFFF}, {'r', uart_at, 0}});
}

TEST_CASE_FIXTURE(rig, "poll looks as often as its bound allows, and at least once") {
  for (const std::uint32_t looks : {0u, 1u, 5u}) {
    CHECK(uart.poll(tilehal::attempts{looks}, u.status.busy = true).timed_out());
    CHECK(bus.take().size() == std::max(looks, 1u));
  }
  bus.memory[uart_at + 8] = 0x110;
  CHECK(uart.poll(tilehal::attempts{5}, u.status.busy = true, u.status.arm = false));
  CHECK(bus.take().size() == 1);

  int looks = 0;
  CHECK(uart.poll(tilehal::attempts{5}, u.status,
                  [&](auto status) { return status[u.status.sprung] && ++looks == 3; }));
  CHECK(bus.take().size() == 3);
}

TEST_CASE_FIXTURE(rig, "a window takes words and blocks within its bounds") {
  constexpr std::uint64_t base = 0x200'0188'0000;
  const auto data = tile.window(mem.datamemory);
  std::array<std::uint32_t, 2> words{1, 2};
  data.write_block(0x7FF8, words.data(), 2);
  data.write_masked(checked(0x7FFC), 0xFF00, 0xABCD);
  CHECK(bus.take() == accesses{{'w', base + 0x7FF8, 1},
                               {'w', base + 0x7FFC, 2},
                               {'r', base + 0x7FFC, 2},
                               {'w', base + 0x7FFC, 0xAB02}});
  data.write(tilehal::masked(0xFFF9), 7);
  data.read_block(0x7FF8, words.data(), 2);
  CHECK(words == std::array<std::uint32_t, 2>{7, 0xAB02});
  CHECK(data.poll(tilehal::attempts{1}, 0x7FFC, 0xFF, 2));
  bus.take();

  CHECK_THROWS_WITH(data.write(checked(0x8000), 1),
                    "DataMemory: offset = 32768 is outside 0..32767");
  CHECK_THROWS(data.write(checked(2), 1));
  CHECK_THROWS(data.write_block(0x7FFC, words.data(), 2));
  CHECK_THROWS(data.read_block(0, words.data(), SIZE_MAX / 2 + 2));
  CHECK(bus.log.empty());
}

TEST_CASE_FIXTURE(rig, "poll waits for what read would give") {
  constexpr auto limits = u.limits;
  constexpr tilehal::attempts once{1};
  bus.memory[uart_at + 0x24] = 0x1500;
  CHECK(uart.poll(once, limits.ratio = limits.ratio.fast, limits.gate = limits.gate.ajar));
  CHECK(!uart.poll(once, limits.ratio = limits.ratio.other));
  CHECK(!uart.poll(once, limits.gate = limits.gate.shut));
  CHECK(uart.read(tilehal::register_of(limits.gate)).raw() == 0x1500);
}
