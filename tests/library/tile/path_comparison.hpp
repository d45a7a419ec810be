#pragma once

#include <tilehal/tile/tilize.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

// Holds a vector path to the plain code, bit for bit. It needs no heap and no operating system, so
// that it also runs on emulated processors.
namespace comparison {

using tilehal::data_format;
using tilehal::number_rule;
using tilehal::vector_path;

struct conversion {
  data_format matrix;
  data_format tiles;
  number_rule rule;
};

inline constexpr conversion vectorized[] = {
    {data_format::UInt8, data_format::UInt8, number_rule::standard},
    {data_format::Float16_b, data_format::Float16_b, number_rule::standard},
    {data_format::Float32, data_format::Float32, number_rule::standard},
    {data_format::Float32, data_format::Float16_b, number_rule::standard},
    {data_format::Float32, data_format::Bfp8_b, number_rule::standard},
    {data_format::Float32, data_format::Bfp8_b, number_rule::twice},
    {data_format::Float16_b, data_format::Bfp8_b, number_rule::standard},
    {data_format::Float16_b, data_format::Bfp8_b, number_rule::twice}};

/// Each check gives whether the path agreed with the plain code throughout.
class against_plain {
public:
  explicit against_plain(vector_path path) : path_(path) {}

  /// Every 16-bit pattern; in a Float32, as the upper half. For Bfp8_b each pattern meets a shared
  /// exponent at another distance from its own in each pass. Ten passes shift it out.
  bool all_patterns(std::uint32_t passes = 10) {
    for (const conversion& kind : vectorized) {
      const std::uint32_t needed = kind.tiles == data_format::Bfp8_b ? passes : 1;
      const tilehal::tiling shape{288, 256, kind.matrix, kind.tiles, kind.rule};
      for (std::uint32_t pass = 0; pass < needed; ++pass) {
        fill_with_patterns(shape, pass);
        if (!agree(shape, 0, 0, {}))
          return false;
      }
    }
    return true;
  }

  /// Odd shapes, pitches, paddings, alignments and ranges, with many special values.
  bool random_matrices(std::uint32_t rounds = 24) {
    for (std::uint32_t round = 0; round < rounds; ++round)
      for (const conversion& kind : vectorized) {
        const bool wide = round == 0; // more than one panel
        tilehal::tiling shape{wide ? 33 : 1 + next() % 100,
                              wide ? 4096 / datum_bytes(kind.matrix) + 102 : 1 + next() % 200,
                              kind.matrix, kind.tiles, kind.rule};
        shape.row_pitch =
            round % 2 == 0 ? (shape.columns + 63) / 64 * 64 : shape.columns + next() % 3;
        shape.padding = next() >> (32 - datum_bits(kind.matrix));
        const std::size_t from = next() % 64;
        const std::size_t to = round % 3 == 0 ? 0 : round % 3 == 1 ? 16 : next() % 64;
        fill_randomly(from, datum_bytes(kind.matrix),
                      std::max(shape.matrix_bytes(), shape.tiled_bytes()));
        const std::size_t first = round % 5 == 4 ? next() % shape.tile_rows() : 0;
        if (!agree(shape, from, to,
                   {.tile_rows = {first, round % 5 == 4 ? 1 : shape.tile_rows()},
                    .stores = round % 4 == 3 ? tilehal::store_policy::cached
                                             : tilehal::store_policy::streaming}))
          return false;
      }
    return true;
  }

private:
  static constexpr std::size_t capacity = 1 << 20;

  std::uint32_t next() {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(seed_ >> 32);
  }

  /// Puts the top `size` bytes of a Float32 whose lower half is often at a rounding boundary.
  void put(std::size_t offset, std::size_t size, std::uint32_t upper) {
    const std::uint32_t lower[] = {0, 0x7FFF, 0x8000, 0xFFFF, next() & 0xFFFF};
    const std::uint32_t datum = (upper << 16 | lower[next() % 5]) >> (32 - 8 * size);
    std::memcpy(input_ + offset, &datum, size);
  }

  /// Each face row has 15 patterns, and in a moving place a datum up to 9 binades higher.
  void fill_with_patterns(const tilehal::tiling& shape, std::uint32_t pass) {
    const std::size_t size = datum_bytes(shape.matrix_format);
    std::uint32_t pattern = 0;
    for (std::size_t row = 0; row < shape.rows * shape.columns / 16; ++row) {
      const std::uint32_t exponent =
          (pattern >> 7 & 0xFF) + static_cast<std::uint32_t>(row + pass) % 10;
      for (std::size_t i = 0; i < 16; ++i)
        put((16 * row + i) * size, size,
            i == row % 16 ? (exponent > 255 ? 255 : exponent) << 7 : pattern++ & 0xFFFF);
    }
  }

  void fill_randomly(std::size_t offset, std::size_t size, std::size_t bytes) {
    constexpr std::uint32_t special[] = {0, 0x0001, 0x007F, 0x0080, 0x3FFF, 0x7F7F, 0x7F80, 0x7FFF};
    for (std::size_t at = 0; at < bytes; at += size) {
      const std::uint32_t choice = next();
      const std::uint32_t ordinary = size == 1 ? next() & 0x7FFF : 0x3C00 + next() % 0x500;
      put(offset + at, size,
          (choice & 0x8000) | (choice % 24 == 0 ? special[next() % 8] : ordinary));
    }
  }

  /// Also compares the bytes around the output, which neither may touch.
  bool agree(const tilehal::tiling& shape, std::size_t from, std::size_t to,
             tilehal::tilize_options options) {
    for (const bool back : {false, true}) {
      if (back && shape.matrix_format != shape.tile_format)
        break;
      const std::size_t size = back ? shape.matrix_bytes() : shape.tiled_bytes();
      const std::span in{input_ + from, back ? shape.tiled_bytes() : shape.matrix_bytes()};
      for (std::uint8_t* out : {expected_, got_}) {
        std::memset(out, 0xA5, size + 128);
        options.path = out == got_ ? path_ : vector_path::plain;
        if (back)
          untilize(shape, in, std::span{out + to, size}, options);
        else
          tilize(shape, in, std::span{out + to, size}, options);
      }
      if (std::memcmp(expected_, got_, size + 128) != 0)
        return false;
    }
    return true;
  }

  vector_path path_;
  std::uint64_t seed_ = 1;
  alignas(64) static inline std::uint8_t input_[capacity];
  alignas(64) static inline std::uint8_t expected_[capacity];
  alignas(64) static inline std::uint8_t got_[capacity];
};

}
