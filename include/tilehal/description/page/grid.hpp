#pragma once

#include <tilehal/core/axis.hpp>
#include <tilehal/description/limits.hpp>
#include <tilehal/description/page/addresses.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// Infers a grid from the listed addresses, and checks that each of them lies on it.
namespace tilehal::inline TILEHAL_ABI::description::detail::page {

/// Finds the majority's value, by Boyer and Moore's vote. The grid is inferred this way so that a
/// single wrong address gets the blame, even if it comes first.
struct majority {
  std::uint64_t value = 0;
  std::size_t lead = 0;

  constexpr void vote(std::uint64_t choice) {
    if (lead == 0)
      value = choice;
    lead = choice == value ? lead + 1 : lead - 1;
  }
};

class grid_reader {
public:
  /// `list` is not empty, and its first label names a tile.
  constexpr grid_reader(cursor& page, const vector<listed_address>& list)
      : page_{page}, first_{list.data()}, end_{first_ + list.size()} {}

  /// Fills `grid` for a register at `offset`.
  constexpr bool read(std::uint64_t offset, placement& grid) {
    grid.tiled = true;
    return labels_agree() && infer_axis(0, grid.columns) && infer_axis(1, grid.rows) &&
           infer_address(offset, grid) && each_tile_once(grid);
  }

private:
  static constexpr std::string_view axis_names[] = {"column", "row"};

  constexpr bool fail(const listed_address& entry, std::string_view kind, text message) {
    return page_.fail_at({page_.file, entry.line, 1}, kind, std::move(message));
  }
  [[nodiscard]] constexpr std::string_view stem() const {
    return between(first_->label, first_->stem_end);
  }

  constexpr bool labels_agree() {
    const char* const wanted = first_->label;
    const std::ptrdiff_t size = first_->stem_end - wanted;
    for (const listed_address* entry = first_; entry != end_; ++entry) {
      const char* const label = entry->label;
      std::ptrdiff_t same = 0;
      if (entry->stem_end != nullptr && entry->stem_end - label == size)
        while (same != size && label[same] == wanted[same])
          ++same;
      if (entry->stem_end == nullptr || same != size)
        return fail(*entry, "page-address",
                    text{"this address is not named ", stem(), "_<column>_<row>, as the first is"});
      if (entry->tile[0] > limits::axis_number || entry->tile[1] > limits::axis_number)
        return fail(*entry, "limit", text{"a column or row is above ", limits::axis_number});
    }
    return true;
  }

  /// An axis with a single column or row gets stride 0, since the page does not show its real
  /// stride.
  constexpr bool infer_axis(std::size_t along, axis& result) {
    const listed_address* latest[limits::axis_number + 1]{}; // by the number on the other axis
    bool present[limits::axis_number + 1]{};
    majority stride;
    std::uint32_t lowest = limits::axis_number, highest = 0;
    for (const listed_address* entry = first_; entry != end_; ++entry) {
      const std::uint32_t number = entry->tile[along];
      present[number] = true;
      lowest = number < lowest ? number : lowest;
      highest = number > highest ? number : highest;
      const listed_address*& other = latest[entry->tile[1 - along]];
      if (other != nullptr && other->tile[along] != number)
        stride.vote(other->tile[along] < number
                        ? (entry->address - other->address) / (number - other->tile[along])
                        : (other->address - entry->address) / (other->tile[along] - number));
      other = entry;
    }
    result = {lowest, highest, stride.value};
    for (std::uint32_t number = lowest; number != highest; ++number) {
      if (!present[number] && highest - lowest >= axis::max_sparse_span)
        return fail(*first_, "limit",
                    text{axis_names[along], ' ', number, " is missing, and a grid with gaps spans ",
                         "at most ", axis::max_sparse_span, ' ', axis_names[along], 's'});
      if (!present[number])
        result.gaps |= std::uint64_t{1} << (number - lowest);
    }
    return true;
  }

  constexpr bool infer_address(std::uint64_t offset, placement& grid) {
    const std::uint64_t across = grid.columns.stride, up = grid.rows.stride;
    majority origin;
    for (const listed_address* entry = first_; entry != end_; ++entry)
      origin.vote(entry->address - entry->tile[0] * across - entry->tile[1] * up);
    for (const listed_address* entry = first_; entry != end_; ++entry) {
      const std::uint64_t expected = origin.value + entry->tile[0] * across + entry->tile[1] * up;
      if (entry->address != expected)
        return fail(*entry, "page-off-grid",
                    text{hex{entry->address}, " is off the grid: the other addresses put ",
                         between(entry->label, entry->label_end), " at ", hex{expected}});
    }
    if (origin.value < offset || origin.value > first_->address || (across | up) >> 52 != 0)
      return fail(*first_, "page-off-grid",
                  text{"the addresses do not rise, by column and row, from a base plus the offset ",
                       hex{offset}});
    grid.address = origin.value - offset;
    return true;
  }

  constexpr bool each_tile_once(const placement& grid) {
    const axis columns = grid.columns, rows = grid.rows;
    const std::size_t words = (rows.last - rows.first) / 64 + 1; // for each column
    vector<std::uint64_t> storage((columns.last - columns.first + 1) * words, 0);
    std::uint64_t* const seen = storage.data();
    for (const listed_address* entry = first_; entry != end_; ++entry) {
      const std::uint32_t row = entry->tile[1] - rows.first;
      std::uint64_t& word = seen[(entry->tile[0] - columns.first) * words + row / 64];
      if ((word >> row % 64 & 1) != 0)
        return fail(*entry, "page-address",
                    text{between(entry->label, entry->label_end), " is listed twice"});
      word |= std::uint64_t{1} << row % 64;
    }
    if (end_ - first_ == std::int64_t{columns.size()} * rows.size())
      return true;
    for (std::uint32_t column = columns.first; column <= columns.last; ++column)
      for (std::uint32_t row = 0; row <= rows.last - rows.first; ++row)
        if (grid.contains({column, rows.first + row}) &&
            (seen[(column - columns.first) * words + row / 64] >> row % 64 & 1) == 0)
          return missing(column, rows.first + row);
    return true;
  }

  /// Reports a missing tile at the line where it belongs in a list that goes column by column.
  constexpr bool missing(std::uint32_t column, std::uint32_t row) {
    const listed_address* entry = first_;
    while (entry + 1 != end_ &&
           (entry->tile[0] < column || (entry->tile[0] == column && entry->tile[1] < row)))
      ++entry;
    return fail(*entry, "page-missing-tile",
                text{"the list has no address for ", stem(), '_', column, '_', row,
                     ", although it has that column and that row"});
  }

  cursor& page_;
  const listed_address* first_;
  const listed_address* end_;
};

}
