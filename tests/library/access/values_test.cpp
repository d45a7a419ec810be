#include "library/access/fixture.hpp"

#include <tilehal/access/visit.hpp>

#include <cstddef>
#include <limits>
#include <string>

using tilehal::actual;
using tilehal::checked;
using tilehal::masked;
using tilehal::pack;
using tilehal::unpack;

template <class Field, class T>
constexpr bool reads_as = std::is_same_v<tilehal::value_of<Field>, T>;

static_assert(reads_as<decltype(u.ctrl.enable), bool>);
static_assert(reads_as<decltype(u.ctrl.bits), std::uint8_t>);
static_assert(reads_as<decltype(y.y_offset), std::uint16_t>);
static_assert(reads_as<decltype(u.ctrl.trim), std::int8_t>);
static_assert(reads_as<decltype(u.long_.value), std::uint64_t>);
static_assert(reads_as<decltype(u.huge.payload), tilehal::wide<128>>);
static_assert(reads_as<decltype(actual(y.y_wrap)), std::uint16_t>);
static_assert(reads_as<decltype(mem.trigger.stop), sample::Enums::event>);
static_assert(static_cast<int>(sample::Interrupt::uart0) == 2);
static_assert(tilehal::bounded<0, 2>{sample::Interrupt::uart0} == 2);
static_assert(tilehal::bounded<0, 2>{checked(sample::Interrupt::uart0)} == 2);
static_assert(tilehal::bounded<0, 1>{masked(sample::Interrupt::uart0)} == 0);
static_assert(pack(y.y_offset = sample::Interrupt::uart0) == 2);
static_assert(!tilehal::integer<sample::Enums::event>);

static_assert(pack(y.y_wrap = 15, y.y_offset = 64) == 0x000F'0040);
static_assert(pack(y.y_increment = actual(256), y.y_offset = actual(5)) == 0xFF00'0005);
static_assert(pack(u.ctrl.trim = -64) == 0x8040'0030);
static_assert(pack(u.ctrl.parity = 1) == 0x8000'0032, "a constant that no enumerator names");
static_assert(pack(u.status.busy = true) == 0xA10, "a value for a test may have read-only bits");
static_assert(pack(u.limits.listed = 6, u.limits.gate = u.limits.gate.unlatch) == 0x1060);
static_assert(pack(u.power.if_.address = 1, u.power.if_.reset = 0, u.power.if_.mask = 1,
                   u.power.if_.field = u.power.if_.field.instance) == 0x15);
static_assert(unpack(y, 0x070F'0040)[y.y_wrap] == 15);
static_assert(unpack(y, 0xFF00'0000)[actual(y.y_increment)] == 256);
static_assert(unpack(y, 0x40)[actual(y.y_offset)] == 64);
static_assert(unpack(y, 0x40)[mem.dma_bd_2d_y.y_offset] == 64, "elements share their fields");
static_assert(unpack(y, 0xFFFF'FFFF).set(y.y_wrap = 1).raw() == 0xFF01'FFFF);
static_assert(unpack(u.ctrl, 0x7F'0000)[u.ctrl.trim] == -1);
static_assert(tilehal::reset_value(u.ctrl)[u.ctrl.bits] == 3);
static_assert(tilehal::spec_of(y.y_wrap).lsb == 16 && tilehal::spec_of(u.flags).width == 8);

TEST_CASE_FIXTURE(rig, "checked names the register, field, value and range, and touches no bus") {
  CHECK_THROWS_WITH_AS(tile.modify(y.y_wrap = 1, y.y_offset = checked(8192u)),
                       "DMA_BD4_2D_Y.Y_Offset = 8192 is outside 0..8191", tilehal::error);
  CHECK_THROWS_WITH(tile.write(y.y_wrap = checked(actual(0))),
                    "DMA_BD4_2D_Y.Y_Wrap = 0 is outside 1..256");
  CHECK_THROWS_WITH(tile.write(y.y_wrap = actual(checked(257))),
                    "DMA_BD4_2D_Y.Y_Wrap = 257 is outside 1..256");
  CHECK_THROWS_WITH(uart.write(u.ctrl.enable = 1, u.ctrl.trim = checked(-65)),
                    "CTRL.Trim = -65 is outside -64..63");
  CHECK_THROWS_WITH(uart.write(u.ctrl.enable = 1, u.cc2 = checked(-1)),
                    "CC2 = -1 is outside 0..4294967295");
  CHECK_THROWS_WITH(uart.write(u.limits.ranged = checked(1)), "LIMITS.Ranged = 1 is outside 2..9");
  CHECK_THROWS_WITH(uart.write(u.limits.listed = checked(2)),
                    "LIMITS.Listed: the value is none of the field's enumerators");
  CHECK_THROWS(uart.write(u.huge.payload = checked(tilehal::wide<128>{0, std::uint64_t{1} << 56})));
  CHECK_THROWS(uart.write(u.ctrl.parity =
                              checked(static_cast<tilehal::value_of<decltype(u.ctrl.parity)>>(4))));
  CHECK_THROWS(uart.unsafe_write(u.flags, checked(256)));
  CHECK(bus.log.empty());
}

TEST_CASE_FIXTURE(rig, "nothing is narrowed before it is checked") {
  CHECK_THROWS(tile.write(y.y_wrap = checked(std::uint64_t{1} << 32)));
  CHECK_THROWS(tile.write(y.y_wrap = checked(actual((std::uint64_t{1} << 32) + 1))));
  CHECK_THROWS(tile.write(y.y_wrap = checked(std::numeric_limits<std::int64_t>::min())));
  CHECK_THROWS(uart.write(u.long_.value = checked(-1)));
  CHECK_THROWS(uart.write(u.ctrl.trim = checked(~std::uint64_t{0})));
  CHECK_THROWS(uart.write(u.ctrl.enable = checked(2)));
  CHECK(bus.log.empty());
}

TEST_CASE("checked takes exactly the field's range, and masked cuts to it") {
  for (int value = -300; value <= 300; ++value) {
    CAPTURE(value);
    const auto low = static_cast<std::uint32_t>(value);
    CHECK(pack(y.y_wrap = masked(value)) == (low & 0xFF) << 16);
    CHECK(pack(y.y_wrap = masked(low)) == (low & 0xFF) << 16);
    CHECK(pack(y.y_wrap = masked(actual(value))) == ((low - 1) & 0xFF) << 16);
    if (value >= -64 && value <= 63) {
      const auto word = pack(u.ctrl.trim = checked(value));
      CHECK((word & ~0x7F'0000u) == 0x8000'0030);
      CHECK(unpack(u.ctrl, word)[u.ctrl.trim] == value);
    } else {
      CHECK_THROWS(static_cast<void>(u.ctrl.trim = checked(value)));
    }
    if (value >= 1 && value <= 256)
      CHECK(unpack(y, pack(y.y_wrap = checked(actual(value))))[actual(y.y_wrap)] == value);
    else
      CHECK_THROWS(static_cast<void>(y.y_wrap = checked(actual(value))));
  }
}

TEST_CASE("a type that always fits needs no word") {
  volatile int opaque = 0xF0;
  const auto character = static_cast<char>(opaque);
  const auto byte = static_cast<std::byte>(character);
  const auto narrow = static_cast<std::uint8_t>(opaque);
  const bool flag = opaque != 0;
  const auto parity = flag ? u.ctrl.parity.odd : u.ctrl.parity.none;
  const tilehal::bounded<1, 256> count = checked(narrow + 16);

  CHECK(pack(u.ctrl.byte = character) == 0x8000'F030);
  CHECK(pack(u.ctrl.byte = checked(character)) == 0x8000'F030);
  CHECK(pack(y.y_offset = character) == 0xF0);
  CHECK(pack(u.ctrl.byte = byte, u.ctrl.enable = flag, u.ctrl.parity = parity) == 0x8000'F037);
  CHECK(pack(y.y_offset = actual(narrow), y.y_wrap = actual(count)) == 0x00FF'00F0);
}

TEST_CASE("an enum that was cast from too large a number cannot reach other fields") {
  CHECK(pack(u.ctrl.parity = static_cast<tilehal::value_of<decltype(u.ctrl.parity)>>(0xFF)) ==
        0x8000'0036);
}

TEST_CASE("a default and don't-care bits name every value that is read") {
  constexpr auto ratio = u.limits.ratio;
  const std::vector wanted{ratio.off,  ratio.half, ratio.other, ratio.other,
                           ratio.fast, ratio.fast, ratio.fast,  ratio.fast};
  for (std::uint32_t value = 0; value < 8; ++value)
    CHECK(unpack(u.limits, value << 8)[ratio] == wanted[value]);
  CHECK(unpack(u.limits, 0x1000)[u.limits.gate] == u.limits.gate.ajar);
}

TEST_CASE("for_each_field visits fields and elements in order") {
  std::string seen;
  const auto note = [&](const char* name, auto value) {
    seen += name + ('=' + std::to_string(value)) + ' ';
  };
  tilehal::for_each_field(unpack(y, 0x070F'0040), note);
  CHECK(seen == "Y_Increment=7 Y_Wrap=15 Y_Offset=64 ");
  seen.clear();
  tilehal::for_each_field(unpack(u.pins, 0x4), note);
  CHECK(seen.starts_with("Mode0=0 Mode1=1 Mode2=0 "));
}

TEST_CASE("a constant needs no capture, and the library's own numbers are values") {
  constexpr unsigned five = 5;
  CHECK([] { return pack(y.y_wrap = five) + tilehal::bounded<0, 9>{five}; }() == 0x5'0005);

  const tilehal::tile_of<decltype(mem)> here{.column = five, .row = 2};
  const tilehal::coord above{.column = here.column, .row = here.row + 1};
  CHECK(pack(y.y_wrap = here.column, y.y_offset = checked(above.row)) == 0x5'0003);
  CHECK(pack(u.ctrl.bits = masked(tilehal::bounded<0, 99>{18})) == 0x8000'0020);
}

TEST_CASE("a field of more than 64 bits takes a 128-bit integer whole") {
  __extension__ using huge = unsigned __int128;
  const auto payload = [](auto given) {
    return unpack(u.huge, pack(u.huge.payload = given))[u.huge.payload];
  };
  const huge value = huge{0xAB} << 64 | 1;
  CHECK(payload(checked(value)) == tilehal::wide<128>{1, 0xAB});
  CHECK(payload(masked(value)) == tilehal::wide<128>{1, 0xAB});
  CHECK(payload(masked(-1)) == tilehal::wide<128>::mask(0, 120));
  CHECK(pack(u.huge.payload = huge{1} << 100) == tilehal::wide<128>::mask(108, 1));
  CHECK_THROWS(payload(checked(huge{1} << 120)));
  CHECK_THROWS(payload(checked(-1)));
}
