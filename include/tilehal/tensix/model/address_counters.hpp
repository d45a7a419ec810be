#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/reporter.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The X, Y, Z and W counters of one channel, which wrap at their widths.
class channel {
public:
  enum axis : unsigned { x, y, z, w };

  std::uint32_t operator[](axis which) const { return counts_[which]; }

  void set(unsigned which, std::uint32_t value) {
    constexpr unsigned top_bit[] = {17, 12, 7, 7};
    counts_[which] = bits(value, top_bit[which], 0);
  }

  void add(axis which, std::uint32_t step) { set(which, counts_[which] + step); }

  /// The offset that Y, Z and W give, with the strides of two configuration words. The strides
  /// of Y and W start at bit `shift`.
  [[nodiscard]] std::uint32_t offset(std::uint32_t y_word, std::uint32_t zw_word,
                                     unsigned shift) const {
    return counts_[y] * (y_word >> shift) + counts_[z] * bits(zw_word, shift - 1, 0) +
           counts_[w] * (zw_word >> shift);
  }

private:
  std::uint32_t counts_[4] = {};
};

/// The counters of an unpacker or of the packers. The two X counters are the first and last datum.
struct channel_pair {
  channel input;
  channel output;

  [[nodiscard]] std::uint32_t datum_count(const reporter& report) const {
    report.refuse_if(output[channel::x] < input[channel::x], "a last datum before the first");
    return output[channel::x] - input[channel::x] + 1;
  }

  /// SETADC.
  void set_one(std::uint32_t instruction) {
    (bit(instruction, 20) ? output : input)
        .set(bits(instruction, 19, 18), bits(instruction, 15, 0));
  }

  /// SETADCXX.
  void set_x(std::uint32_t instruction) {
    input.set(channel::x, bits(instruction, 9, 0));
    output.set(channel::x, bits(instruction, 19, 10));
  }

  /// SETADCXY and SETADCZW, which start at the axis `first`.
  void set_two(std::uint32_t instruction, channel::axis first) {
    for (unsigned i = 0; i < 4; ++i)
      if (bit(instruction, i))
        (i < 2 ? input : output).set(first + i % 2, bits(instruction, 8 + 3 * i, 6 + 3 * i));
  }
};

}
