#include <tilehal/tile/block_float.hpp>
#include <tilehal/tile/format.hpp>
#include <tilehal/tile/numbers.hpp>

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

using namespace tilehal;
using enum data_format;

static_assert(tiled_index(0, 16) == 256 && tiled_index(16, 0) == 512);
static_assert(tiled_index(17, 49) == 1024 + 768 + 17);
static_assert(tiled_index(32, 0, 33) == 2048);
static_assert(tiles_covering(0) == 0 && tiles_covering(33) == 2);
static_assert(tiles_covering(SIZE_MAX) == SIZE_MAX / 32 + 1);
static_assert(tile_bytes(Float32) == 4096 && tile_bytes(UInt16) == 2048 && tile_bytes(Lf8) == 1024);
static_assert(tile_bytes(Bfp8_b) == 1088 && tile_bytes(Bfp4_b) == 576);
static_assert(hardware_code(UInt8) == hardware_code(Int8) && hardware_code(UInt32) == 8);

namespace {

std::uint32_t convert(data_format from, data_format to, std::uint32_t datum,
                      number_rule rule = number_rule::device) {
  const datum_conversion conversion = find_conversion(from, to, rule);
  REQUIRE((conversion != nullptr));
  return conversion(datum);
}

}

TEST_CASE("every format is found by its name") {
  for (const data_format format : data_formats)
    CHECK(*find_format(format_name(format)) == format);
  CHECK((find_format("float32") == nullptr));
}

TEST_CASE("equal formats keep special values, unless the device's rule is asked for") {
  CHECK(convert(Float16_b, Float16_b, 0xFFC1, number_rule::standard) == 0xFFC1);
  CHECK(convert(Float16_b, Float16_b, 0xFFC1) == 0xFF80);
  CHECK(convert(Float16_b, Float16_b, 0x807F) == 0);
  CHECK(convert(Float16, Float16, 0x7FFF) == 0x7FFF);
  CHECK(convert(Int8, Int8, 0x80) == 0);
}

TEST_CASE("the device rounds ties away from zero, and meets the ends of the range") {
  CHECK(convert(Float32, Float16_b, 0x3F80'8000) == 0x3F81);
  CHECK(convert(Float32, Float16_b, 0xBF80'8000) == 0xBF81);
  CHECK(convert(Float32, Float16_b, 0x3F80'7FFF) == 0x3F80);
  CHECK(convert(Float32, Float16_b, 0x7F7F'8000) == 0x7F80);
  CHECK(convert(Float32, Float16_b, 0xFFFF'FFFF) == 0xFF80);
  CHECK(convert(Float32, Float16_b, 0x007F'8000) == 0x0080);
  CHECK(convert(Float32, Float16_b, 0x3F80'FFFF, number_rule::truncating) == 0x3F80);
  CHECK(convert(Float32, Float16, 0xB7FF'FFFF) == 0x8000);
  CHECK(convert(Float32, Float16, std::bit_cast<std::uint32_t>(4.5e-5F)) == 0x1E5); // not flushed
  CHECK(convert(Float32, Float16, 0x47FF'C000) == 0x7FFE);
  CHECK(convert(Float32, Float16, 0xC800'0000) == 0xFFFF);
  CHECK(from_float16_b(0xBFC0) == -1.5F);
}

TEST_CASE(
    "under ieee every 16-bit float widens exactly, and each midpoint rounds to the even one") {
  const struct {
    data_format format;
    int mantissa_bits;
    int bias;
    std::uint32_t infinity;
  } formats[] = {{Float16_b, 7, 127, 0x7F80}, {Float16, 10, 15, 0x7C00}};
  for (const auto& f : formats) {
    const auto value = [&f](std::uint32_t bits) {
      const int exponent = static_cast<int>(bits >> f.mantissa_bits);
      const int fraction = static_cast<int>(bits) - (std::max(exponent - 1, 0) << f.mantissa_bits);
      return std::ldexp(fraction, std::max(exponent, 1) - f.bias - f.mantissa_bits);
    };
    const datum_conversion widen = find_conversion(f.format, Float32, number_rule::ieee);
    const datum_conversion narrow = find_conversion(Float32, f.format, number_rule::ieee);
    int wrong = 0;
    for (std::uint32_t bits = 0; bits < f.infinity; ++bits)
      for (const std::uint32_t sign : {0U, 0x8000U}) {
        const auto float32 = [sign](double number) {
          return std::bit_cast<std::uint32_t>(static_cast<float>(number)) | sign << 16;
        };
        const std::uint32_t below = sign | bits;
        const std::uint32_t middle = float32((value(bits) + value(bits + 1)) / 2);
        const bool right = widen(below) == float32(value(bits)) && narrow(widen(below)) == below &&
                           narrow(middle - 1) == below && narrow(middle) == below + bits % 2 &&
                           narrow(middle + 1) == below + 1;
        wrong += right ? 0 : 1;
      }
    CHECK(wrong == 0);
  }
}

TEST_CASE("under ieee a NaN stays a NaN, and infinity stays infinity") {
  constexpr number_rule ieee = number_rule::ieee;
  CHECK(convert(Float32, Float16_b, 0x7F80'0001, ieee) == 0x7FC0);
  CHECK(convert(Float32, Float16_b, 0xFFFF'FFFF, ieee) == 0xFFFF);
  CHECK(convert(Float32, Float16_b, 0xFF80'0000, ieee) == 0xFF80);
  CHECK(convert(Float32, Float16, 0x7F80'0001, ieee) == 0x7E00);
  CHECK(convert(Float32, Float16, 0xFF80'0000, ieee) == 0xFC00);
  CHECK(convert(Float32, Float16, 0x7F7F'FFFF, ieee) == 0x7C00);
  CHECK(convert(Float32, Float16, 0x8000'0001, ieee) == 0x8000);
  CHECK(convert(Float16, Float32, 0xFC00, ieee) == 0xFF80'0000);
  CHECK(convert(Float16, Float32, 0x7C01, ieee) == 0x7FC0'2000);
  CHECK(convert(Float16, Float16_b, 0x3C0C, ieee) == 0x3F82);
  CHECK(convert(Float16_b, Float16, 0x7FC0, ieee) == 0x7E00);
  CHECK(convert(Float16_b, Float16_b, 0x8001, ieee) == 0x8001);
}

TEST_CASE("the default is the device's rule only for a pair of formats that has no other") {
  int pairs = 0;
  for (const data_format from : data_formats)
    for (const data_format to : data_formats) {
      datum_conversion expected = nullptr;
      for (const number_rule rule : {number_rule::tt_metal, number_rule::ieee, number_rule::device})
        if (expected == nullptr)
          expected = find_conversion(from, to, rule);
      CHECK_MESSAGE((find_conversion(from, to) == expected), format_name(from), format_name(to));
      pairs += from != to && expected != nullptr ? 1 : 0;
    }
  CHECK(pairs == 15);
  CHECK(to_float16_b(1.00390625F) == 0x3F80);
  CHECK(std::isnan(from_float16_b(to_float16_b(NAN))));
}

TEST_CASE("conversions that the device lacks are not offered") {
  CHECK((find_conversion(Float16_b, Float16, number_rule::device) == nullptr));
  CHECK((find_conversion(Int32, Float32) == nullptr));
  CHECK((find_conversion(Float32, Bfp8) == nullptr));
  CHECK((find_conversion(Float32, Float16_b, number_rule::twice) == nullptr));
}

TEST_CASE("a block rounds once or twice as the simulator does") {
  std::uint16_t row[16] = {0x3F80, 0x3F81, 0x3FFF, 0xBF00, 0x3F01};
  const std::uint8_t once[16] = {0x40, 0x41, 0x7F, 0xA0, 0x20};
  CHECK(encode_block(row).exponent == 0x7F);
  CHECK(std::equal(once, once + 16, encode_block(row).datums));

  for (std::uint16_t& datum : row)
    datum = static_cast<std::uint16_t>(convert(Float16_b, Bfp8_b, datum, number_rule::twice));
  const std::uint8_t twice[16] = {0x20, 0x21, 0x40, 0x90, 0x10};
  CHECK(encode_block(row).exponent == 0x80);
  CHECK(std::equal(twice, twice + 16, encode_block(row).datums));
}

TEST_CASE("every finite Bfp8_b datum decodes to its magnitude times 2^(E - 133)") {
  int wrong = 0;
  for (int exponent = 0; exponent < 255; ++exponent)
    for (int datum = 0; datum < 256; ++datum) {
      double value = std::ldexp(datum < 128 ? datum : 128 - datum, exponent - 133);
      value = datum == 128 ? -HUGE_VAL : std::abs(value) < 0x1p-126 ? 0 : value;
      const std::uint16_t got =
          decode_datum(static_cast<std::uint8_t>(datum), static_cast<std::uint8_t>(exponent));
      wrong += from_float16_b(got) != value ? 1 : 0;
    }
  CHECK(wrong == 0);
  CHECK(decode_datum(64, 255) == 0x7F80);
}
