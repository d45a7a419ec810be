#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/tensix/model/ordering.hpp>
#include <tilehal/tensix/model/reporter.hpp>
#include <tilehal/tensix/model/source_file.hpp>

#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::tensix::model::detail {

inline constexpr unsigned dst_rows = 1024;

/// One row of Dst. A 16-bit datum sits in the upper half of its word.
struct dst_row {
  std::uint32_t datums[row_datums];
};

/// Dst: 1024 rows of 16-bit datums, or 512 `wide` rows that take two of those each.
class dst_file {
public:
  dst_file(const reporter& report, ordering& order) : report_(report), order_(order) {}

  /// Reads a row for `by`. Each datum of a row that is marked empty reads as `if_empty`.
  dst_row read(unit by, unsigned row, bool wide, std::uint32_t if_empty) {
    const unsigned first = locate(row, wide);
    stored_row& upper = read_half(by, first, row);
    const stored_row* lower = wide ? &read_half(by, first + 8, row) : nullptr;
    dst_row result{};
    for (unsigned i = 0; i < row_datums; ++i)
      result.datums[i] = upper.empty ? if_empty & (wide ? ~0U : 0xFFFF'0000)
                                     : std::uint32_t{upper.halves[i]} << 16 |
                                           (lower != nullptr ? lower->halves[i] : 0U);
    return result;
  }

  void write(unit by, unsigned row, bool wide, const dst_row& value) {
    const unsigned first = locate(row, wide);
    for (unsigned half = 0; half < (wide ? 2U : 1U); ++half) {
      stored_row& target = write_half(by, first + 8 * half, row);
      target.empty = false;
      for (unsigned i = 0; i < row_datums; ++i)
        target.halves[i] = static_cast<std::uint16_t>(value.datums[i] >> (half == 0 ? 16 : 0));
    }
  }

  /// Marks 16-bit rows empty.
  void clear(unsigned first, unsigned count) {
    for (unsigned row = first; row < first + count; ++row)
      write_half(matrix, row, row).empty = true;
  }

private:
  struct stored_row {
    std::uint16_t halves[row_datums] = {};
    bool empty = false;
    task writer;
    task packed[4]; ///< by each packer
  };

  [[nodiscard]] unsigned locate(unsigned row, bool wide) const {
    if (row >= (wide ? dst_rows / 2 : dst_rows))
      report_.stop("past the end of Dst: %u-bit row %u", wide ? 32U : 16U, row);
    return wide ? 2 * (row & ~7U) + (row & 7) : row;
  }

  stored_row& read_half(unit by, unsigned index, unsigned row) {
    stored_row& source = rows_[index];
    if (source.writer.number == 0)
      report_.stop("undefined: Dst row %u is read before anything wrote or cleared it", row);
    if (!order_.known_to(by).covers(source.writer))
      report_.stop("%s: %s may not have written Dst row %u yet",
                   is_packer(by) ? "the pack does not wait for its data" : "Dst race",
                   unit_names[source.writer.by], row);
    if (is_packer(by))
      source.packed[by - packer0] = order_.current(by);
    return source;
  }

  stored_row& write_half(unit by, unsigned index, unsigned row) {
    stored_row& target = rows_[index];
    const progress& known = order_.known_to(by);
    for (const task pack : target.packed)
      if (!known.covers(pack))
        report_.stop("Dst race: row %u is overwritten while a pack may still read it", row);
    if (!known.covers(target.writer))
      report_.stop("Dst race: row %u is overwritten while %s may still write it", row,
                   unit_names[target.writer.by]);
    target.writer = order_.current(by);
    return target;
  }

  const reporter& report_;
  ordering& order_;
  std::vector<stored_row> rows_ = std::vector<stored_row>(dst_rows);
};

}
