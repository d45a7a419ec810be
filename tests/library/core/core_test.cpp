#include <tilehal/core/bounded.hpp>
#include <tilehal/core/lookup.hpp>
#include <tilehal/core/wide.hpp>

#include <doctest/doctest.h>

#include <bitset>
#include <ostream>
#include <random>
#include <string>

using tilehal::bounded;
using tilehal::checked;
using tilehal::masked;
using tilehal::register_bits;

namespace {

std::bitset<256> as_bitset(const register_bits& value) {
  std::bitset<256> bits;
  for (std::size_t i = 0; i < 4; ++i)
    bits |= std::bitset<256>{value.words[i]} << 64 * i;
  return bits;
}

struct channel {
  static constexpr const char* name = "channel";
};

}

TEST_CASE("wide shifts and masks as a bitset does") {
  std::mt19937_64 random{1};
  for (unsigned count = 0; count <= 260; ++count) {
    const register_bits value{random(), random(), random(), random()};
    CHECK(as_bitset(value << count) == as_bitset(value) << count);
    CHECK(as_bitset(value >> count) == as_bitset(value) >> count);
    const auto lsb = static_cast<unsigned>(random() % 256);
    CHECK(as_bitset(register_bits::mask(lsb, count)) == ~(~std::bitset<256>{} << count) << lsb);
  }
}

TEST_CASE("bounded checks, wraps and widens") {
  using small = bounded<1, 6, channel>;
  CHECK(small{checked(6ull)} == 6u);
  CHECK_THROWS_WITH(small{checked(0)}, "channel = 0 is outside 1..6");
  CHECK_THROWS_WITH(small{checked(-7)}, "channel = -7 is outside 1..6");
  CHECK_THROWS(small{checked((std::uint64_t{1} << 32) + 1)});
  CHECK(small{masked(7)} == 1u);
  CHECK(small{masked(-1)} == 5u);
  CHECK(small{masked((std::uint64_t{6} << 40) + 2)} == 2u);
  CHECK(bounded<-2, 2>{masked(INT64_MIN)} == 2);
  CHECK(bounded<-64, 63>{masked(64)} == -64);
  CHECK(bounded<0, 255>{small{3}} == 3u);
  CHECK(bounded<0, 255>{static_cast<char>(0xF0)} == 0xF0u);
}

TEST_CASE("an element's name has its label") {
  const auto name = [](const tilehal::array_spec& array, std::uint32_t position) {
    std::string out;
    append_element_name(out, "CH%s_X", array, position);
    return out;
  };
  CHECK(name({.count = 12, .first = 1}, 9) == "CH10_X");
  CHECK(name({.count = 3, .labels = "A,BB,C"}, 1) == "CHBB_X");
  CHECK(name({}, 0) == "CH%s_X");
}
