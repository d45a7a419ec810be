#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/address_counters.hpp>
#include <tilehal/tensix/model/datums.hpp>
#include <tilehal/tensix/model/shared_state.hpp>

#include <cstdint>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// An unpacker: L1 to SrcA or Dst (number 0), or to SrcB (number 1).
class unpack_unit {
public:
  channel_pair counters;

  unpack_unit(shared_state& state, unit self)
      : state_(state), word_(state.facts.word), self_(self),
        source_(self == unpacker0 ? state.src_a : state.src_b) {}

  /// UNPACR.
  void unpack(std::uint32_t instruction) {
    const reporter& report = state_.report;
    report.refuse_other_bits(instruction, 0xFFFF'80C1);
    report.refuse_if(!bit(instruction, 0) || !bit(instruction, 7), "UNPACR without bits 0 and 7");
    state_.order.start(self_);
    const job work = read_job();
    std::uint32_t* bank = source_.bank_for_unpacker();
    for (std::uint32_t row = 0; row < work.rows; ++row) {
      dst_row datums = fetch_row(work, row);
      for (unsigned i = 0; i < row_datums; ++i)
        if (work.to_dst)
          datums.datums[i] = to_dst_order(datums.datums[i]);
        else
          bank[place_in_bank(work, work.first_row + row, i)] = to_source(work, datums.datums[i]);
      if (work.to_dst)
        state_.dst.write(self_, work.first_row + row, true, datums);
    }
    last_went_to_dst_ = work.to_dst;
    if (state_.facts.has_known_transfer_rates)
      state_.order.spend(self_, work.rows * 2 * work.datum_bits / work.bytes_per_cycle);

    counters.input.add(channel::z, bits(instruction, 16, 15));
    counters.input.add(channel::y, bits(instruction, 18, 17));
    counters.output.add(channel::z, bits(instruction, 20, 19));
    counters.output.add(channel::y, bits(instruction, 22, 21));
    if (bit(instruction, 6))
      hand_over();
  }

  /// UNPACR_NOP.
  void fill_or_hand_over(std::uint32_t instruction) {
    state_.order.start(self_);
    const bool then_hand_over = state_.facts.fill_can_hand_over && bit(instruction, 8);
    const std::uint32_t action = bits(instruction, 22, 0) - (then_hand_over ? 0x100 : 0);
    if (action == 1)
      source_.fill(0);
    else if (action == 5 && self_ == unpacker0)
      source_.fill(0xFFFF'E000);
    else if (action == 7 && !state_.facts.fill_can_hand_over)
      hand_over();
    else
      state_.report.stop("not modelled: action %u on %s", action, unit_names[self_]);
    if (then_hand_over)
      hand_over(true);
  }

private:
  struct job {
    std::uint32_t in = 0;
    std::uint32_t out = 0;
    bool to_dst = false;
    bool is_unsigned = false;
    std::uint32_t rows = 0;
    std::uint32_t first_row = 0;
    std::uint32_t datum_bits = 0;
    std::uint64_t address = 0;
    std::uint64_t exponents = 0;
    std::uint32_t pitch = 0;        ///< bytes from one run of input to the next
    std::uint32_t rows_per_run = 1; ///< rows of 16 datums that lie side by side in L1
    std::uint32_t bytes_per_cycle = 0;
    bool transposed = false;
  };

  static std::uint32_t place_in_bank(const job& work, std::uint32_t row, std::uint32_t column) {
    if (!work.transposed)
      return row * row_datums + column;
    return (row - row % row_datums + column) * row_datums + row % row_datums;
  }

  std::uint32_t use(unsigned index) { return state_.config.use(self_, index); }

  /// The rule for TEN-3868 is that of tt-isa-documentation's SrcASrcB.md, for both chips.
  void hand_over(bool also_clears = false) {
    if (last_went_to_dst_ && !also_clears)
      state_.report.stop("silicon bug TEN-3868: SrcA is handed over after an unpack to Dst, with "
                         "no unpack to SrcA between");
    source_.give_to_matrix(
        state_.facts.banks_keep_formats ? bits(use(word_.unpack_output[self_]), 3, 0) : 0);
  }

  job read_job() {
    const std::uint32_t context = use(word_.unpack_context[self_]);
    if (!bit(context, 0))
      state_.report.stop("compression left on: bit 0 of cfg[%u] is clear",
                         word_.unpack_context[self_]);
    job work;
    work.to_dst = bit(context, 4);
    const std::uint32_t count = counters.datum_count(state_.report);
    state_.report.refuse_if(count % row_datums != 0, "an unpack of part of a row");
    work.rows = count / row_datums;
    read_formats(work);
    read_input(work);
    read_output(work);
    return work;
  }

  void read_formats(job& work) {
    const reporter& report = state_.report;
    work.in = bits(use(word_.unpack_input[self_]), 3, 0);
    work.out = bits(use(word_.unpack_output[self_]), 3, 0);
    if (work.in != work.out && work.in != fp32)
      report.stop("undefined: format %u cannot be unpacked as format %u", work.in, work.out);
    const bool whole_word = work.out == fp32 || work.out == int32;
    if ((whole_word || work.in == tf32) && !work.to_dst)
      report.stop("undefined: 32-bit format %u does not fit a Src register", work.out);
    const bool narrowed = work.in == fp32 && (work.out == tf32 || work.out == bf16);
    const bool kept = work.in == work.out && (has_long_exponent(work.in) || work.in == fp16 ||
                                              work.in == fp8 || work.in == int8);
    if (work.to_dst ? !whole_word || !kept : !narrowed && !kept)
      report.stop("not modelled: format %u unpacked as format %u%s", work.in, work.out,
                  work.to_dst ? " to Dst" : "");
    work.datum_bits = work.in == bfp4 ? 4 : 8 * address_step(work.in);
    if (work.in == int8)
      work.is_unsigned = bit(use(word_.alu_formats), 15 + self_);
  }

  void read_input(job& work) {
    const std::uint32_t sizes = use(word_.unpack_sizes[self_]);
    const std::uint64_t x_size = self_ == unpacker0 ? bits(use(word_.unpack_x_size), 15, 0)
                                                    : bits(use(word_.unpack_input[self_]), 31, 16);
    const std::uint64_t y_size = bits(sizes, 7, 0);
    const std::uint64_t z_size = bits(sizes, 23, 16) == 0 ? 1 : bits(sizes, 23, 16);
    const channel& at = counters.input;
    const std::uint64_t first =
        ((at[channel::w] * z_size + at[channel::z]) * y_size + at[channel::y]) * x_size +
        at[channel::x];
    state_.report.refuse_if(first % row_datums != 0, "an unpack that starts inside a row");

    work.address = std::uint64_t{use(word_.unpack_address[self_]) + 1} * 16;
    const std::uint32_t output = use(word_.unpack_output[self_]);
    state_.report.refuse_if(bits(output, 5, 4) == 3, "unpacker speed 3");
    const bool tilize = bit(output, 9);
    state_.report.refuse_if(!tilize && bits(output, 19, 16) != 0,
                            "a column shift, which is what a row pitch means outside tilize mode");
    if (work.in == bfp8 || work.in == bfp4) {
      state_.report.refuse_if(tilize, "tilize mode on a block format");
      work.exponents = work.address + first / row_datums;
      work.address += (x_size * y_size * z_size + 255) / 256 * 16;
    }
    if (tilize && work.datum_bits >= 16)
      work.rows_per_run = state_.facts.tilize_columns / row_datums;
    // Hardware would go ahead, and mix up the columns of two tiles.
    if (first % (std::uint64_t{work.rows_per_run} * row_datums) != 0)
      state_.report.stop("wrong unpack pattern: tilize mode reads %u datums of each row on this "
                         "chip, but this unpack starts in the middle of those",
                         state_.facts.tilize_columns);
    work.transposed = bit(output, 8);
    if (work.transposed && work.to_dst)
      state_.report.stop("undefined: an unpack to Dst cannot transpose");
    work.bytes_per_cycle = tilize ? 64 : 16U << bits(output, 5, 4);
    work.address += first * work.datum_bits / 8;
    work.pitch = tilize ? 16 * bits(output, 27, 16) : 2 * work.datum_bits;
  }

  void read_output(job& work) {
    const reporter& report = state_.report;
    std::uint32_t datum =
        counters.output.offset(use(word_.unpack_y_stride[self_]),
                               use(word_.unpack_zw_strides[self_]), state_.facts.stride_shift) /
        address_step(work.out);
    if (self_ == unpacker0) {
      if (!work.to_dst && !bit(use(word_.unpack_add_counters), 8))
        datum = 0;
      datum += bits(use(word_.unpack_first_row), 15, 0);
      report.refuse_if(datum < 4 * row_datums, "an output address below 64, which is row 0");
      datum -= 4 * row_datums;
      if (state_.config.use_src_a_rows() == work.to_dst)
        report.stop("not modelled: an unpack to %s unless thread register %u is %u",
                    work.to_dst ? "Dst" : "SrcA", state_.facts.thread_register.src_a_rows,
                    work.to_dst ? 0U : 4U);
    }
    report.refuse_if(datum % row_datums != 0, "an output address inside a row");
    work.first_row = datum / row_datums;
    if (!work.to_dst && work.first_row + work.rows > source_datums / row_datums)
      report.stop("past the end of the bank: row %u", work.first_row + work.rows - 1);
  }

  /// The bits of 16 datums. Those of a block format come with their exponent applied.
  dst_row fetch_row(const job& work, std::uint32_t row) {
    const std::uint64_t size = std::uint64_t{2} * work.datum_bits;
    const std::uint64_t offset =
        std::uint64_t{row / work.rows_per_run} * work.pitch + row % work.rows_per_run * size;
    const std::uint8_t* bytes = state_.l1.read_from(self_, work.address + offset, size);
    dst_row result{};
    if (work.in == bfp8 || work.in == bfp4) {
      const std::uint32_t exponent = *state_.l1.read_from(self_, work.exponents + row, 1);
      for (unsigned i = 0; i < row_datums; ++i) {
        const std::uint32_t datum =
            work.in == bfp8 ? bytes[i] : bits(bytes[i / 2], 4 * (i % 2) + 3, 4 * (i % 2)) << 4;
        result.datums[i] = source_from_bfp8(datum, exponent);
      }
      return result;
    }
    for (std::uint32_t& datum : result.datums)
      for (unsigned shift = 0; shift < work.datum_bits; shift += 8)
        datum |= std::uint32_t{*bytes++} << shift;
    return result;
  }

  [[nodiscard]] std::uint32_t to_source(const job& work, std::uint32_t datum) const {
    switch (work.in) {
      case fp32: return datum & (work.out == tf32 ? 0xFFFF'E000 : 0xFFFF'0000);
      case bf16: return datum << 16;
      case fp16: return source_from_fp16(datum);
      case fp8: {
        const bool padded = state_.facts.pads_lf8_maximum && bits(datum, 6, 0) == 0x7F;
        return source_from_fp16(datum << 8 | (padded ? 0xFF : 0));
      }
      case int16: return from_dst_order(datum << 16);
      case int8: {
        const std::uint32_t magnitude = work.is_unsigned ? datum : bits(datum, 6, 0);
        return source_from_fp16((datum - magnitude) << 8 | (magnitude != 0 ? 16U << 10 : 0) |
                                magnitude);
      }
      default: return datum;
    }
  }

  shared_state& state_;
  const chip::word_indices& word_;
  unit self_;
  source_file& source_;
  bool last_went_to_dst_ = false;
};

}
