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
  explicit pack_stream(l1_memory& l1) : l1_(l1) {}

  /// Starts at an address given in units of 16 bytes.
  void open(std::uint32_t line) { address_ = std::uint64_t{line} * line_bytes; }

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
    std::memcpy(l1_.write_from_packer(address_, line_bytes), line_, line_bytes);
    address_ += line_bytes;
  }

private:
  static constexpr unsigned line_bytes = 16;
  l1_memory& l1_;
  std::uint64_t address_ = 0;
  std::uint8_t line_[line_bytes] = {};
  unsigned size_ = 0;
};

/// Packer 0: Dst to L1.
class pack_unit {
public:
  channel_pair counters;

  explicit pack_unit(shared_state& state) : state_(state), data_(state.l1), exponents_(state.l1) {}

  /// Whether the next PACR would append to the last, whatever address is configured.
  [[nodiscard]] bool is_open() const { return open_; }

  /// PACR.
  void pack(std::uint32_t instruction) {
    const reporter& report = state_.report;
    report.refuse_other_bits(instruction, 0xFF01'8F01);
    report.refuse_if(bits(instruction, 11, 8) != 1, "a packer mask other than 1");
    state_.order.start(packer);
    const pack_conversion convert = read_conversion();

    const std::uint32_t count = counters.datum_count(report);
    if (count < 16 || count > 256 || (count & (count - 1)) != 0)
      report.stop("not modelled: a pack of %u datums; 16, 32, 64, 128 and 256 are", count);
    const std::uint32_t first =
        counters.input.offset(use(word::pack_y_stride), use(word::pack_zw_strides)) /
        address_step(convert.mid);
    report.refuse_if(first % row_datums != 0 || counters.input[channel::x] != 0,
                     "a pack that starts inside a row");
    if (!open_)
      open_streams(convert);

    const std::uint32_t columns = use(word::pack_column_mask);
    for (unsigned row = 0; row < count / row_datums; ++row) {
      dst_row datums = state_.dst.read(packer, first / row_datums + row, convert.wide, 0);
      for (unsigned i = 0; i < row_datums; ++i)
        datums.datums[i] = bit(columns, i) ? convert.early(datums.datums[i]) : 0;
      put_row(convert, datums);
    }

    open_ = !bit(instruction, 0);
    if (!open_) {
      data_.flush();
      exponents_.flush();
    }
    step(state_.config.address_mode(thread_register::pack_modes + bits(instruction, 16, 15)));
  }

private:
  std::uint32_t use(unsigned index) { return state_.config.use(packer, index); }

  pack_conversion read_conversion() {
    const reporter& report = state_.report;
    const std::uint32_t formats = use(word::pack_formats[0]);
    const std::uint32_t face_rows = use(word::pack_face_rows[0]);
    for (unsigned i = 0; i < 4; ++i) {
      if (!bit(use(word::pack_formats[i]), 0))
        report.stop("compression left on: bit 0 of cfg[%u] is clear", word::pack_formats[i]);
      report.refuse_if(use(word::pack_formats[i]) != formats ||
                           use(word::pack_face_rows[i]) != face_rows,
                       "packers that are not all configured alike");
    }
    report.refuse_if(bits(face_rows, 15, 8) - 1 >= 16, "rows per face outside 1 to 16");
    const std::uint32_t read = use(word::pack_read);
    const pack_conversion convert{bit(read, 0), bit(read, 1), bits(formats, 11, 8),
                                  bits(formats, 7, 4)};
    if (bits(use(word::alu_formats), 28, 25) != convert.mid)
      report.stop("undefined: cfg[1] and cfg[58] differ on the packer's input format");
    if (!convert.modelled())
      report.stop("not modelled: %u-bit Dst packed through format %u to format %u",
                  convert.wide ? 32U : 16U, convert.mid, convert.out);
    if (open_ && convert.out != open_format_)
      report.stop("not modelled: a new output format before a PACR with the last bit");
    return convert;
  }

  void open_streams(const pack_conversion& convert) {
    const std::uint32_t line = use(word::pack_address) + 1;
    exponents_.open(line);
    // Every format of 8 bits or fewer skips the exponent area, whether or not it has exponents.
    data_.open(line + (bit(convert.out, 1) ? bits(use(word::pack_sections), 31, 16) : 0));
    open_format_ = convert.out;
  }

  void put_row(const pack_conversion& convert, dst_row& row) {
    if (!convert.shares_exponents()) {
      for (const std::uint32_t datum : row.datums)
        data_.put(convert.late(datum), address_step(convert.out));
      return;
    }
    std::uint32_t shared = 0;
    for (const std::uint32_t datum : row.datums)
      shared = bits(datum, 30, 23) > shared ? bits(datum, 30, 23) : shared;
    exponents_.put(shared, 1);
    for (unsigned i = 0; i < row_datums; i += 2) {
      const std::uint32_t left = pack_conversion::block_datum(row.datums[i], shared);
      const std::uint32_t right = pack_conversion::block_datum(row.datums[i + 1], shared);
      if (convert.out == bfp8)
        data_.put(left | right << 8, 2);
      else
        data_.put(pack_conversion::block_nibble(left) | pack_conversion::block_nibble(right) << 4,
                  1);
    }
  }

  /// Applies an address mode. The output counters move no address while their strides are zero.
  void step(std::uint32_t mode) {
    channel& at = counters.input;
    at.set(channel::y, bit(mode, 5) ? 0 : at[channel::y] + bits(mode, 3, 0));
    at.set(channel::z, bit(mode, 13) ? 0 : at[channel::z] + bits(mode, 12, 12));
  }

  shared_state& state_;
  pack_stream data_;
  pack_stream exponents_;
  bool open_ = false;
  std::uint32_t open_format_ = 0;
};

}
