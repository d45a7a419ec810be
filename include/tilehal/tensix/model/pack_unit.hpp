#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/address_counters.hpp>
#include <tilehal/tensix/model/pack_conversions.hpp>
#include <tilehal/tensix/model/shared_state.hpp>

#include <cstdint>
#include <cstring>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

/// Bytes on their way to L1, which takes them 16 at a time.
class pack_stream {
public:
  pack_stream(shared_state& state, unit owner) : state_(state), owner_(owner) {}

  /// Starts at a line of L1. Bit 31 is a flag, and no part of the address.
  void open(std::uint32_t line) { address_ = std::uint64_t{bits(line, 30, 0)} * line_bytes; }

  void put(std::uint32_t value, unsigned bytes) {
    for (unsigned i = 0; i < bytes; ++i)
      line_[size_++] = static_cast<std::uint8_t>(value >> 8 * i);
    if (size_ == line_bytes)
      flush();
  }

  /// Writes what is held, padded with zeros.
  void flush() {
    if (size_ == 0)
      return;
    std::memset(line_ + size_, 0, line_bytes - size_);
    size_ = 0;
    std::memcpy(state_.l1.write_from(owner_, address_, line_bytes), line_, line_bytes);
    address_ += line_bytes;
    if (state_.facts.has_known_transfer_rates)
      state_.order.spend(owner_, 1);
  }

private:
  shared_state& state_;
  unit owner_;
  std::uint64_t address_ = 0;
  std::uint8_t line_[line_bytes] = {};
  unsigned size_ = 0;
};

/// One packer: rows of Dst to L1.
class packer {
public:
  packer(shared_state& state, unsigned number)
      : state_(state), word_(state.facts.word), number_(number),
        self_(static_cast<unit>(packer0 + number)), data_(state, self_), exponents_(state, self_) {}

  /// Whether its next PACR would append to the last, whatever address is configured.
  [[nodiscard]] bool is_open() const { return open_; }

  /// Starts its part of a PACR, and returns the row of Dst that the counters point at.
  unsigned start(const channel& counters) {
    state_.order.start(self_);
    read_conversion();
    const std::uint32_t first =
        counters.offset(use(word_.pack_y_stride), use(word_.pack_zw_strides),
                        state_.facts.stride_shift) /
        address_step(convert_.mid);
    state_.report.refuse_if(first % row_datums != 0 || counters[channel::x] != 0,
                            "a pack that starts inside a row");
    if (!open_)
      open_streams();
    return first / row_datums + use(word_.pack_dst_offset[number_]);
  }

  /// Packs the first `count` datums of a row.
  void pack_row(unsigned row, unsigned count) {
    state_.report.refuse_if(count < row_datums && address_step(convert_.out) == 1,
                            "a pack of part of a row to a format of 8 bits or fewer");
    const std::uint32_t columns = use(word_.pack_column_mask);
    dst_row datums = state_.dst.read(self_, row, convert_.wide, 0);
    for (unsigned i = 0; i < row_datums; ++i)
      datums.datums[i] = bit(columns, i) ? convert_.early(datums.datums[i]) : 0;
    if (convert_.shares_exponents())
      put_block(datums);
    else
      for (unsigned i = 0; i < count; ++i)
        data_.put(convert_.late(datums.datums[i]), address_step(convert_.out));
    input_bytes_ += count * address_step(convert_.mid);
  }

  /// Ends the run of PACR instructions that began at the configured address.
  void close() {
    // The single packer works in larger groups, and fills the last with zeros that go past the
    // data.
    const bool narrows = (convert_.mid == fp32 && convert_.out == fp16) ||
                         (convert_.mid == bf16 && convert_.shares_exponents());
    const unsigned group = narrows ? 128 : address_step(convert_.mid) > 1 ? 32 : 1;
    if (state_.facts.packers == 1 && input_bytes_ % group != 0)
      state_.report.stop("not modelled: a pack that ends inside a group of %u bytes of Dst, which "
                         "this chip fills up with zeros",
                         group);
    data_.flush();
    exponents_.flush();
    open_ = false;
  }

private:
  std::uint32_t use(unsigned index) { return state_.config.use(self_, index); }

  void read_conversion() {
    const reporter& report = state_.report;
    const std::uint32_t formats = use(word_.pack_formats[0]);
    const std::uint32_t face_rows = use(word_.pack_face_rows[0]);
    for (unsigned i = 0; i < state_.facts.packers; ++i) {
      if (!bit(use(word_.pack_formats[i]), 0))
        report.stop("compression left on: bit 0 of cfg[%u] is clear", word_.pack_formats[i]);
      report.refuse_if(use(word_.pack_formats[i]) != formats ||
                           use(word_.pack_face_rows[i]) != face_rows,
                       "packers that are not all configured alike");
    }
    report.refuse_if(bits(face_rows, 15, 8) - 1 >= 16, "rows per face outside 1 to 16");
    const std::uint32_t read = use(word_.pack_read);
    const pack_conversion next{bit(read, 0), bit(read, 1), bits(formats, 11, 8),
                               bits(formats, 7, 4)};
    if (bits(use(word_.alu_formats), 28, 25) != next.mid)
      report.stop("undefined: cfg[1] and cfg[%u] differ on the packer's input format",
                  word_.pack_formats[0]);
    if (!next.modelled())
      report.stop("not modelled: %u-bit Dst packed through format %u to format %u",
                  next.wide ? 32U : 16U, next.mid, next.out);
    if (open_ && next.out != convert_.out)
      report.stop("not modelled: a new output format before a PACR with the last bit");
    convert_ = next;
  }

  void open_streams() {
    const std::uint32_t base = use(word_.pack_address[0]) + 1;
    std::uint32_t line = use(word_.pack_address[number_]) + 1;
    if (number_ != 0 && bit(base, 31))
      line += base;
    exponents_.open(line);
    // Every format of 8 bits or fewer skips the exponent area, whether or not it has exponents.
    data_.open(line + (bit(convert_.out, 1) ? bits(use(word_.pack_sections[number_]), 31, 16) : 0));
    open_ = true;
    input_bytes_ = 0;
  }

  void put_block(const dst_row& row) {
    std::uint32_t shared = 0;
    for (const std::uint32_t datum : row.datums)
      shared = bits(datum, 30, 23) > shared ? bits(datum, 30, 23) : shared;
    exponents_.put(shared, 1);
    for (unsigned i = 0; i < row_datums; i += 2) {
      const std::uint32_t left = pack_conversion::block_datum(row.datums[i], shared);
      const std::uint32_t right = pack_conversion::block_datum(row.datums[i + 1], shared);
      if (convert_.out == bfp8)
        data_.put(left | right << 8, 2);
      else
        data_.put(pack_conversion::block_nibble(left) | pack_conversion::block_nibble(right) << 4,
                  1);
    }
  }

  shared_state& state_;
  const chip::word_indices& word_;
  unsigned number_;
  unit self_;
  pack_stream data_;
  pack_stream exponents_;
  pack_conversion convert_;
  bool open_ = false;
  std::uint32_t input_bytes_ = 0; ///< since the streams were opened
};

/// The chip's packers, and the counters that they share.
class pack_unit {
public:
  channel_pair counters;

  explicit pack_unit(shared_state& state)
      : state_(state), packers_{{state, 0}, {state, 1}, {state, 2}, {state, 3}} {}

  [[nodiscard]] bool is_open() const {
    bool any = false;
    for (const packer& each : packers_)
      any = any || each.is_open();
    return any;
  }

  /// PACR.
  void pack(std::uint32_t instruction) {
    state_.report.refuse_other_bits(instruction, 0xFF01'8F01);
    const std::uint32_t mask = bits(instruction, 11, 8);
    const std::uint32_t count = counters.datum_count(state_.report);
    if (state_.facts.packers == 1)
      pack_chosen_rows(mask == 0 ? 0xF : mask, count, bit(instruction, 0));
    else
      pack_side_by_side(mask, count, bit(instruction, 0));

    // The output counters move no address while their strides are zero, so they are left out.
    const std::uint32_t mode = state_.config.address_mode(state_.facts.thread_register.pack_modes +
                                                          bits(instruction, 16, 15));
    channel& at = counters.input;
    at.set(channel::y, bit(mode, 5) ? 0 : at[channel::y] + bits(mode, 3, 0));
    at.set(channel::z, bit(mode, 13) ? 0 : at[channel::z] + bits(mode, 12, 12));
  }

private:
  /// Each packer in `mask` packs `count` datums.
  void pack_side_by_side(std::uint32_t mask, std::uint32_t count, bool last) {
    state_.report.refuse_if(mask != 1 && mask != 3 && mask != 15,
                            "a packer mask other than 1, 3 or 15");
    if (count < 8 || count > 256 || (count & (count - 1)) != 0)
      state_.report.stop("not modelled: a pack of %u datums; powers of two from 8 to 256 are",
                         count);
    for (unsigned i = 0; i < 4 && bit(mask, i); ++i) {
      const unsigned first = packers_[i].start(counters.input);
      for (unsigned done = 0; done < count; done += row_datums)
        packers_[i].pack_row(first + done / row_datums, count < row_datums ? count : row_datums);
      if (last)
        packers_[i].close();
    }
  }

  /// The one packer packs `count` datums of each row in `mask`.
  void pack_chosen_rows(std::uint32_t mask, std::uint32_t count, bool last) {
    if (count != row_datums && (count != 8 || mask != 1))
      state_.report.stop(
          "not modelled: a pack of %u datums a row; on this chip 16 are, or 8 of one "
          "row",
          count);
    const unsigned first = packers_[0].start(counters.input);
    if (mask << first % 4 > 0xF)
      state_.report.stop("undefined: the rows leave their aligned group of four");
    for (unsigned i = 0; i < 4; ++i)
      if (bit(mask, i))
        packers_[0].pack_row(first + i, count);
    if (last)
      packers_[0].close();
  }

  shared_state& state_;
  packer packers_[4];
};

}
