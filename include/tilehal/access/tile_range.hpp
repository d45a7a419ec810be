#pragma once

#include <tilehal/access/tile.hpp>

#include <cstddef>
#include <cstdint>

namespace tilehal::inline TILEHAL_ABI {

/// The tiles of a rectangle of a grid, column by column. It is empty if the first corner's column
/// or row is greater than the last corner's.
template <axis Columns, axis Rows> class tile_range {
  static constexpr std::uint32_t after(axis along, std::uint32_t number) {
    do
      ++number;
    while (along.gaps != 0 && number < along.last && !along.contains(number));
    return number;
  }

public:
  /// Goes through the tiles column by column, and skips the grid's gaps.
  class iterator {
  public:
    using value_type = grid_tile<Columns, Rows>;
    using difference_type = std::ptrdiff_t;

    constexpr iterator() = default;
    constexpr value_type operator*() const {
      return {on_axis<Columns, true>{detail::walked{column_}},
              on_axis<Rows, false>{detail::walked{row_}}};
    }
    constexpr iterator& operator++() {
      row_ = after(Rows, row_);
      if (row_ > last_row_) {
        row_ = first_row_;
        column_ = after(Columns, column_);
      }
      return *this;
    }
    constexpr iterator operator++(int) {
      const iterator before = *this;
      ++*this;
      return before;
    }
    friend constexpr bool operator==(const iterator& a, const iterator& b) {
      return a.column_ == b.column_ && a.row_ == b.row_;
    }

  private:
    friend tile_range;
    constexpr iterator(std::uint32_t at_column, std::uint32_t first_row, std::uint32_t last_row)
        : column_{at_column}, row_{first_row}, first_row_{first_row}, last_row_{last_row} {}

    std::uint32_t column_ = 0, row_ = 0, first_row_ = 0, last_row_ = 0;
  };

  constexpr tile_range(grid_tile<Columns, Rows> first_corner, grid_tile<Columns, Rows> last_corner)
      : first_{first_corner}, last_{last_corner} {}

  /// The first tile.
  [[nodiscard]] constexpr iterator begin() const {
    const bool empty = first_.column > last_.column || first_.row > last_.row;
    return empty ? end() : iterator{first_.column, first_.row, last_.row};
  }

  /// The end of the tiles.
  [[nodiscard]] constexpr iterator end() const {
    return {after(Columns, last_.column), first_.row, last_.row};
  }

private:
  grid_tile<Columns, Rows> first_;
  grid_tile<Columns, Rows> last_;
};

/// The tiles of `module` from the corner `first` to the corner `last`, both included.
template <any_module M>
[[nodiscard]] constexpr auto tiles(M /*module*/, tile_of<M> first, tile_of<M> last) {
  static_assert(detail::traits_of<M>::where.tiled, "tilehal: this module has no grid");
  return tile_range{first, last};
}

/// Every tile of `module`.
template <any_module M> [[nodiscard]] constexpr auto tiles(M module) {
  constexpr placement where = detail::traits_of<M>::where;
  constexpr tile_of<M> first{where.columns.first, where.rows.first},
      last{where.columns.last, where.rows.last};
  return tiles(module, first, last);
}

}
