#pragma once

#include <tilehal/tile/tilize.hpp>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

// Compares a vector path with the plain code, bit for bit, for every conversion in both directions.
// It needs no heap and no operating system, so that it also runs on emulated processors.
namespace comparison {

using tilehal::data_format;
using tilehal::number_rule;
using tilehal::tiling;
using tilehal::vector_path;

/// Each check returns whether the path agreed with the plain code throughout.
class against_plain {
public:
  explicit against_plain(vector_path path) : path_(path) {}

  /// Every 16-bit pattern, which in a Float32 is the upper half, and every block datum under every
  /// exponent. A datum is shifted by its distance from the block's exponent; ten passes put each
  /// pattern at each distance from 0 to 9.
  bool all_patterns(std::uint32_t passes = 10) {
    for (std::uint32_t pass = 0; pass < passes; ++pass) {
      std::size_t filled_size = 0; // of the patterns that the input still holds
      const auto check = [&](tiling shape, bool back) {
        // Other formats have one kernel for both directions, and only encoding needs more passes.
        if ((back || pass != 0) && !is_block_float(shape.tile_format))
          return true;
        if (back && pass != 0)
          return true;
        shape = shape.for_tensor({288, 256});
        const std::size_t size = back ? 0 : datum_bytes(shape.matrix_format);
        if (back)
          fill_with_blocks(shape);
        else if (size != filled_size)
          fill_with_patterns(size, pass);
        filled_size = size;
        return agree(shape, back, 0, 0, {});
      };
      if (!for_each_conversion(check))
        return false;
    }
    return true;
  }

  /// Odd sizes, batches, tile shapes, pitches, paddings, alignments and ranges, with many special
  /// values. The first round is wider than one panel.
  bool random_tensors(std::uint32_t rounds = 16) {
    for (std::uint32_t round = 0; round < rounds; ++round)
      if (!for_each_conversion([&](tiling shape, bool back) {
            choose_geometry(shape, round == 0);
            return agree_on_random_data(shape, back);
          }))
        return false;
    return true;
  }

  /// Leaves out the conversions that round to Float16 under `ieee`.
  bool without_ieee_float16 = false;

  /// The last call that was compared, which after a failure is the one that differed.
  tiling last_shape;
  bool last_was_untilize = false;

private:
  static constexpr std::size_t capacity = 1 << 20;

  /// Calls `check(shape, back)` for each conversion, but skips those that only repeat another.
  bool for_each_conversion(auto check) const {
    for (const data_format from : tilehal::data_formats)
      for (const data_format to : tilehal::data_formats)
        for (const number_rule rule : tilehal::number_rules) {
          const auto convert = find_conversion(from, to, rule);
          if (convert == nullptr || rule == number_rule::standard ||
              (from == to && convert == find_conversion(to, to) && !is_unsigned(to, rule)))
            continue;
          if (without_ieee_float16 && to == data_format::Float16 && rule == number_rule::ieee)
            continue;
          if (!is_block_float(from) && !check(tiling{0, 0, from, to, rule}, false))
            return false;
          if (!is_block_float(to) && rule != number_rule::truncating &&
              !check(tiling{0, 0, to, from, rule}, true))
            return false;
        }
    return true;
  }

  /// These three stand for all the conversions that only move datums of 1, 2 or 4 bytes.
  static bool is_unsigned(data_format format, number_rule rule) {
    return rule == number_rule::device &&
           (format == data_format::UInt8 || format == data_format::UInt16 ||
            format == data_format::UInt32);
  }

  std::uint32_t next() {
    seed_ = seed_ * 6364136223846793005U + 1442695040888963407U;
    return static_cast<std::uint32_t>(seed_ >> 32);
  }

  /// Stores the top `size` bytes of a Float32. Its lower half is often a tie for Float16_b or
  /// Float16, one bit away from a tie, or a single bit that a block's shift may push out.
  void put(std::size_t offset, std::size_t size, std::uint32_t upper) {
    const std::uint32_t choice = next();
    const std::uint32_t tie = (choice >> 8 & 0xF) << 12;
    const std::uint32_t lower[] = {0,   0x8000,  0x7FFF,  1U << (choice >> 12 & 0xF),
                                   tie, tie + 1, tie - 1, choice >> 16};
    const std::uint32_t datum = (upper << 16 | (lower[choice % 8] & 0xFFFF)) >> (32 - 8 * size);
    std::memcpy(input_ + offset, &datum, size);
  }

  /// Each face row has 15 patterns. Its other datum, whose place moves, is up to 2^9 times larger.
  void fill_with_patterns(std::size_t size, std::uint32_t pass) {
    std::uint32_t pattern = 0;
    for (std::size_t row = 0; row < 288 * 256 / 16; ++row) {
      const std::uint32_t exponent =
          (pattern >> 7 & 0xFF) + static_cast<std::uint32_t>(row + pass) % 10;
      for (std::size_t i = 0; i < 16; ++i)
        put((16 * row + i) * size, size,
            i == row % 16 ? std::min(exponent, 255U) << 7 : pattern++ & 0xFFFF);
    }
  }

  /// Counting bytes give every datum in 16 face rows, which then share an exponent.
  void fill_with_blocks(const tiling& shape) {
    const std::size_t size = tile_bytes(shape.tile_format);
    for (std::size_t at = 0; at < shape.tiled_bytes(); ++at) {
      const std::size_t within = at % size;
      input_[at] = static_cast<std::uint8_t>(within < 64 ? at / size * 4 + within / 16 : within);
    }
  }

  void fill_randomly(std::size_t offset, data_format format, std::size_t bytes) {
    constexpr std::uint32_t special[] = {0, 0x0001, 0x007F, 0x0080, 0x3FFF, 0x7F7F, 0x7F80, 0x7FFF};
    const std::size_t size = datum_bytes(format);
    for (std::size_t at = 0; at < bytes; at += size) {
      const std::uint32_t choice = next();
      const std::uint32_t ordinary = size == 1 ? choice >> 17 : 0x3C00 + (choice >> 17) % 0x500;
      put(offset + at, size,
          (choice & 0x8000) | (choice % 24 == 0 ? special[next() % 8] : ordinary));
    }
  }

  void choose_geometry(tiling& shape, bool wide) {
    if (next() % 3 != 0) {
      shape.tile = {1U << next() % 6, 16U << next() % 2};
      shape.tile.transpose_within_face = shape.tile.height >= 16 && next() % 2 == 0;
    }
    shape.tile.transpose_of_faces = next() % 4 == 0;
    shape.rows = wide ? shape.tile.height + 1 : 1 + next() % (2 * shape.tile.height + 2);
    if (!wide && shape.tile.height <= 4 && next() % 3 != 0)
      shape.rows += next() % 140; // such tiles are converted in bands of up to 128 rows
    shape.columns = wide ? 1024 + 102 : 1 + next() % 170;
    shape.row_pitch = next() % 2 == 0 ? (shape.columns + 15) / 16 * 16 : shape.columns + next() % 3;
    if (wide && datum_bytes(shape.matrix_format) < 4 && next() % 2 == 0)
      shape.row_pitch = 2048; // such rows are copied closer together first
    shape.batch = wide ? 1 : 1 + next() % 2;
    // Clearing one bit of the exponent keeps the padding finite.
    shape.padding = tilehal::padding_value::from_bits((next() & ~0x2000'0000U) >>
                                                      (32 - datum_bits(shape.matrix_format)));
  }

  bool agree_on_random_data(const tiling& shape, bool back) {
    const std::size_t from = next() % 64;
    const std::size_t to = next() % 4 == 0 ? next() % 64 : next() % 4 * 16;
    fill_randomly(from, back ? data_format{shape.tile_format} : shape.matrix_format,
                  back ? shape.tiled_bytes() : shape.matrix_bytes());
    tilehal::tilize_options options{.stores = next() % 3 == 0 ? tilehal::store_policy::cached
                                                              : tilehal::store_policy::streaming};
    if (next() % 5 == 0) {
      const std::size_t first = next() % shape.tile_rows();
      options.tile_rows = {first, 1 + next() % (shape.tile_rows() - first)};
    }
    return agree(shape, back, from, to, options);
  }

  /// Also compares the bytes around the output, which neither path may touch.
  bool agree(const tiling& shape, bool back, std::size_t from, std::size_t to,
             tilehal::tilize_options options) {
    last_shape = shape;
    last_was_untilize = back;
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
    return std::memcmp(expected_, got_, size + 128) == 0;
  }

  vector_path path_;
  std::uint64_t seed_ = 1;
  alignas(64) static inline std::uint8_t input_[capacity];
  alignas(64) static inline std::uint8_t expected_[capacity];
  alignas(64) static inline std::uint8_t got_[capacity];
};

}
