#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/datums.hpp>
#include <tilehal/tensix/model/dot_product.hpp>
#include <tilehal/tensix/model/shared_state.hpp>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// The matrix unit: SrcA and SrcB to Dst.
class matrix_unit {
public:
  explicit matrix_unit(shared_state& state) : state_(state), word_(state.facts.word) {}

  /// MOVA2D.
  void move(std::uint32_t instruction) {
    start(instruction, 0xFFFE'23FF | mode_bits());
    state_.report.refuse_if(!bit(instruction, 13), "a move of one row");
    const std::uint32_t* a =
        rows(state_.src_a.bank_for_matrix(), bits(instruction, 22, 17) + a_row_, 8);
    const std::uint32_t format = format_of(state_.src_a, 17);
    const bool long_exponent = has_long_exponent(format);
    if (!long_exponent && format != fp16 && format != fp8)
      state_.report.stop("not modelled: a move of format %u", format);
    const bool low_half = bit(instruction, 23);
    state_.report.refuse_if(low_half && (format == tf32 || !long_exponent),
                            "low halves in this format");
    const bool keep_zero_exponents = bit(use(word_.alu_zero_flag), 0);
    const unsigned first = first_dst_row(instruction, 8);
    for (unsigned row = 0; row < 8; ++row) {
      dst_row result = low_half ? state_.dst.read(matrix, first + row, true, 0) : dst_row{};
      for (std::uint32_t& stored : result.datums) {
        std::uint32_t datum = keep_zero_exponents ? *a++ : flushed(*a++);
        datum = long_exponent ? to_dst_order(datum) : fp16_to_dst_order(datum);
        stored = low_half ? (stored & upper_half) | datum >> 16 : datum;
      }
      state_.dst.write(matrix, first + row, format == tf32 || low_half, result);
    }
    step(instruction >> state_.facts.math_mode_shift);
  }

  /// MOVD2B, from 32-bit Dst: a half of each datum as Float16_b, or its upper 19 bits as Tf32.
  void move_dst_to_b(std::uint32_t instruction) {
    const std::uint32_t formats = start_srcb_move(instruction, 0xFFFE'23FF, 13);
    const std::uint32_t format = bits(formats, 20, 17);
    const bool low_half = bit(instruction, 23);
    state_.report.refuse_if(!bit(formats, 29), "a move from 16-bit Dst");
    state_.report.refuse_if(format != bf16 && (format != tf32 || low_half),
                            "a move in this format");
    std::uint32_t* b =
        rows(state_.src_b.bank_without_waiting(), bits(instruction, 22, 17) + b_row_, 4);
    const unsigned first = first_dst_row(instruction, 4);
    for (unsigned row = 0; row < 4; ++row) {
      const dst_row source = state_.dst.read(matrix, first + row, true, 0);
      for (const std::uint32_t stored : source.datums)
        *b++ = from_dst_order(low_half ? stored << 16 : stored) &
               (format == tf32 ? 0xFFFF'E000 : upper_half);
    }
    step(instruction >> state_.facts.math_mode_shift);
  }

  /// MOVB2A.
  void move_b_to_a(std::uint32_t instruction) {
    start_srcb_move(instruction, 0xFF7E'203F, 13);
    const std::uint32_t* b =
        rows(state_.src_b.bank_for_matrix(), bits(instruction, 5, 0) + b_row_, 4);
    std::uint32_t* a =
        rows(state_.src_a.bank_without_waiting(), bits(instruction, 22, 17) + a_row_, 4);
    for (unsigned i = 0; i < 4 * row_datums; ++i)
      a[i] = b[i] & upper_half;
    step(instruction >> state_.facts.math_mode_shift);
  }

  /// MOVB2D, to the upper halves of 32-bit Dst. The low halves become zero.
  void move_b_to_dst(std::uint32_t instruction) {
    const unsigned four_rows = state_.facts.math_mode_shift - 1;
    const std::uint32_t formats =
        start_srcb_move(instruction, 0xFF7E'03FF | 1U << four_rows, four_rows);
    state_.report.refuse_if(bits(formats, 20, 17) != tf32, "a move in this format");
    const std::uint32_t* b =
        rows(state_.src_b.bank_for_matrix(), bits(instruction, 22, 17) + b_row_, 4);
    const unsigned first = first_dst_row(instruction, 4);
    for (unsigned row = 0; row < 4; ++row) {
      dst_row result{};
      for (std::uint32_t& stored : result.datums)
        stored = to_dst_order(*b++ & upper_half);
      state_.dst.write(matrix, first + row, true, result);
    }
    step(instruction >> state_.facts.math_mode_shift);
  }

  /// TRNSPSRCB.
  void transpose_b(std::uint32_t instruction) {
    start(instruction, 0xFF00'0000);
    std::uint32_t* face = rows(state_.src_b.bank_for_matrix(), 16, 16);
    for (unsigned row = 0; row < 16; ++row)
      for (unsigned column = 0; column < row; ++column)
        std::swap(face[row * row_datums + column], face[column * row_datums + row]);
  }

  /// ELWADD.
  void add(std::uint32_t instruction) {
    start(instruction, 0xFFC0'03FF | mode_bits());
    const operands in = take_operands(8, true);
    state_.report.refuse_if(!in.integers && phase_ != 0, "an addition outside multiply phase 0");
    const unsigned first = first_dst_row(instruction, 8);
    for (unsigned row = 0; row < 8; ++row) {
      dst_row result{};
      for (unsigned i = 0; i < row_datums; ++i) {
        const std::uint32_t a = in.a[row * row_datums + i];
        const std::uint32_t b = in.b[row * row_datums + i];
        result.datums[i] =
            to_dst_order(in.integers ? integer_sum(a, b) : in.round(value_of(a) + value_of(b)));
      }
      state_.dst.write(matrix, first + row, in.wide, result);
    }
    finish(instruction, state_.facts.math_mode_shift);
  }

  /// GMPOOL.
  void max_pool(std::uint32_t instruction) {
    const operands in = start_pool(instruction);
    const unsigned first = first_dst_row(instruction, 4);
    dst_row result = state_.dst.read(matrix, first, in.wide, ~0U);
    for (unsigned i = 0; i < row_datums; ++i) {
      state_.report.refuse_if(in.b[i] != 0x3F80'0000, "a maximum with a scaler other than 1.0");
      std::uint32_t best = from_dst_order(result.datums[i]) & 0xFFFF'E000;
      for (unsigned row = 0; row < 16; ++row)
        if (const std::uint32_t datum = in.a[row * row_datums + i];
            value_of(datum) > value_of(best))
          best = flushed(datum);
      result.datums[i] = to_dst_order(best);
    }
    for (unsigned row = 0; row < 4; ++row)
      state_.dst.write(matrix, first + row, in.wide, row == 0 ? result : dst_row{});
    finish(instruction, pool_mode_shift);
  }

  /// GAPOOL: four rows of SrcB times SrcA, in one multiply phase, added to Dst.
  void sum_pool(std::uint32_t instruction) {
    const operands in = start_pool(instruction);
    const unsigned first = first_dst_row(instruction, 4);
    factor columns[row_datums][16];
    for (unsigned i = 0; i < 16 * row_datums; ++i)
      columns[i % row_datums][i / row_datums] = factor::of(in.a[i], a_bits, bit(phase_, 0));
    for (unsigned row = 0; row < 4; ++row) {
      factor b[row_datums];
      for (unsigned k = 0; k < row_datums; ++k)
        b[k] = factor::of(in.b[row * row_datums + k], b_bits, bit(phase_, 1));
      dst_row result = state_.dst.read(matrix, first + row, in.wide, 0);
      for (unsigned i = 0; i < row_datums; ++i)
        result.datums[i] = to_dst_order(
            in.round(dot_product(columns[i], b, from_dst_order(result.datums[i]), in.wide)));
      state_.dst.write(matrix, first + row, in.wide, result);
    }
    finish(instruction, pool_mode_shift);
  }

  /// ZEROACC.
  void clear(std::uint32_t instruction) {
    const bool all = bit(instruction, 19);
    state_.report.refuse_if(!bit(instruction, 20), "clearing less than half of Dst");
    start(instruction, all ? 0xFF38'0000 : 0xFF30'0001);
    state_.dst.clear(bit(instruction, 0) ? dst_rows / 2 : 0, all ? dst_rows : dst_rows / 2);
  }

  /// SETRWC.
  void set_counters(std::uint32_t instruction) {
    start(instruction, 0xFFC3'FFCF);
    a_row_ = bit(instruction, 0) ? bits(instruction, 9, 6) : a_row_;
    b_row_ = bit(instruction, 1) ? bits(instruction, 13, 10) : b_row_;
    dst_row_ = bit(instruction, 2) ? bits(instruction, 17, 14) : dst_row_;
    phase_ = bit(instruction, 3) ? 0 : phase_;
    release(instruction);
  }

  /// INCRWC.
  void step_counters(std::uint32_t instruction) {
    start(instruction, 0xFF03'FFC0);
    a_row_ = (a_row_ + bits(instruction, 9, 6)) % 64;
    b_row_ = (b_row_ + bits(instruction, 13, 10)) % 64;
    dst_row_ = (dst_row_ + bits(instruction, 17, 14)) % dst_rows;
  }

private:
  /// The multipliers are narrow: a phase takes this many bits of SrcA, and of SrcB.
  static constexpr unsigned a_bits = 5;
  static constexpr unsigned b_bits = 7;

  static constexpr unsigned pool_mode_shift = 15;
  static constexpr std::uint32_t upper_half = 0xFFFF'0000;

  struct operands {
    const std::uint32_t* a;
    const std::uint32_t* b;
    bool integers;
    bool wide;

    [[nodiscard]] std::uint32_t round(double value) const { return rounded(value, wide ? 23 : 7); }
  };

  std::uint32_t use(unsigned index) { return state_.config.use(matrix, index); }

  void start(std::uint32_t instruction, std::uint32_t known_bits) {
    state_.report.refuse_other_bits(instruction, known_bits);
    state_.order.start(matrix);
    state_.order.spend(matrix, 1);
  }

  /// The bits of the moves and ELWADD that choose among address modes 0 to 3.
  [[nodiscard]] std::uint32_t mode_bits() const { return 3U << state_.facts.math_mode_shift; }

  /// The format of a bank: its own, or the one at bit `low` of the matrix unit's word.
  std::uint32_t format_of(const source_file& source, unsigned low) {
    const std::uint32_t configured = bits(use(word_.alu_formats), low + 3, low);
    const unsigned which = &source == &state_.src_a ? 0 : 1;
    return state_.config.bank_gives_format(which) ? source.format() : configured;
  }

  /// Starts a move to or from SrcB, and returns the matrix unit's word of formats. Only what a
  /// transpose of 32-bit datums needs is modelled. Bit `four_rows` must be set.
  std::uint32_t start_srcb_move(std::uint32_t instruction, std::uint32_t known_bits,
                                unsigned four_rows) {
    start(instruction, known_bits | mode_bits());
    const std::uint32_t formats = use(word_.alu_formats);
    state_.report.refuse_if(!bit(instruction, four_rows), "a move of one row");
    state_.report.refuse_if(state_.config.bank_gives_format(0) ||
                                state_.config.bank_gives_format(1),
                            "this move in a bank's own format");
    state_.report.refuse_if(bits(formats, 24, 21) != bf16 || !bit(use(word_.alu_zero_flag), 0),
                            "this move unless SrcB is Float16_b and keeps zero exponents");
    return formats;
  }

  operands start_pool(std::uint32_t instruction) {
    start(instruction, 0xFFC9'83FF);
    state_.report.refuse_if(!bit(instruction, 19), "pooling without bit 19");
    return take_operands(16, false);
  }

  operands take_operands(unsigned a_rows, bool integers_allowed) {
    const std::uint32_t* a = rows(state_.src_a.bank_for_matrix(), a_row_, a_rows);
    const std::uint32_t* b = rows(state_.src_b.bank_for_matrix(), b_row_, 8);
    const std::uint32_t formats = use(word_.alu_formats);
    const bool integers = bit(formats, 31);
    state_.report.refuse_if(integers && !integers_allowed, "pooling of integers");
    for (const std::uint32_t format : {format_of(state_.src_a, 17), format_of(state_.src_b, 21)})
      if (integers ? format != int8 : format < tf32 || format > bfp4)
        state_.report.stop("not modelled: %s math on format %u", integers ? "integer" : "float",
                           format);
    return {a, b, integers, integers || bit(formats, 29)};
  }

  std::uint32_t* rows(std::uint32_t* bank, unsigned first, unsigned count) const {
    state_.report.refuse_if(first % count != 0 || first >= 64, "a misaligned or wrapped Src row");
    return bank + std::size_t{first} * row_datums;
  }

  [[nodiscard]] unsigned first_dst_row(std::uint32_t instruction, unsigned count) const {
    const unsigned first = bits(instruction, 9, 0) + dst_row_;
    state_.report.refuse_if(first % count != 0, "a misaligned Dst row");
    return first;
  }

  /// Integers are a sign and a magnitude, in Src and in Dst.
  static std::uint32_t integer_sum(std::uint32_t a, std::uint32_t b) {
    int sum = 0;
    for (const std::uint32_t datum : {a, b})
      sum += (bit(datum, 31) ? -1 : 1) * static_cast<int>(bits(datum, 22, 13));
    return sum < 0 ? sign_bit | static_cast<std::uint32_t>(-sum) : static_cast<std::uint32_t>(sum);
  }

  void release(std::uint32_t instruction) {
    if (bit(instruction, 22))
      state_.src_a.give_to_unpacker();
    if (bit(instruction, 23))
      state_.src_b.give_to_unpacker();
  }

  /// Applies the address mode in the two lowest bits of `field`.
  void step(std::uint32_t field) {
    const unsigned mode = bits(field, 1, 0);
    const chip::register_indices& at = state_.facts.thread_register;
    const std::uint32_t source =
        state_.config.address_mode(at.source_modes + mode * at.source_mode_step);
    const std::uint32_t dst = state_.config.address_mode(at.dst_modes + mode);
    a_row_ = bit(source, 7) ? 0 : (a_row_ + bits(source, 5, 0)) % 64;
    b_row_ = bit(source, 15) ? 0 : (b_row_ + bits(source, 13, 8)) % 64;
    dst_row_ = bit(dst, 11) ? 0 : (dst_row_ + bits(dst, 9, 0)) % dst_rows;
    phase_ = bit(dst, 15) ? 0 : (phase_ + bits(dst, 14, 13)) % 4;
  }

  void finish(std::uint32_t instruction, unsigned mode_shift) {
    release(instruction);
    step(instruction >> mode_shift);
  }

  shared_state& state_;
  const chip::word_indices& word_;
  unsigned a_row_ = 0;
  unsigned b_row_ = 0;
  unsigned dst_row_ = 0;
  unsigned phase_ = 0;
};

}
