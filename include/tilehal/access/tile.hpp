#pragma once

#include <tilehal/access/module.hpp>
#include <tilehal/core/axis.hpp>
#include <tilehal/core/bounded.hpp>
#include <tilehal/core/coord.hpp>

#include <cstdint>
#include <type_traits>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A constant tile that is off the grid calls this. It has no definition, so the compiler stops and
/// prints its name.
template <auto name, auto range> void tile_is_off_the_grid();

template <bool IsColumn> struct axis_name {
  static constexpr part_title title{IsColumn ? "tile: column" : "tile: row"};
};

/// Has an axis's numbers as its title: "2..10 with gaps".
template <axis Axis> struct axis_numbers {
  static constexpr title_text title =
      range_text(Axis.first, Axis.last, Axis.gaps != 0 ? " with gaps" : "");
};

/// Stops the compiler unless the constant `number` is on `Axis`.
template <axis Axis, bool IsColumn> constexpr void require_constant_on(std::int64_t number) {
  if (!Axis.contains(number))
    tile_is_off_the_grid<spelling<axis_name<IsColumn>>, spelling<axis_numbers<Axis>>>();
}

/// An axis without its stride, so that grids with the same numbers share one tile type.
constexpr axis numbers_of(axis along) { return {along.first, along.last, 0, along.gaps}; }

constexpr bool includes(axis outer, axis inner) {
  for (std::uint32_t number = inner.first; number <= inner.last; ++number)
    if (inner.contains(number) && !outer.contains(number))
      return false;
  return true;
}

/// A number that came from iterating an axis, and so needs no check.
struct walked {
  std::uint32_t number;
};

template <class T>
concept ordinate_like = integer<T> || std::is_same_v<T, ordinate>;

template <class T, axis Axis>
concept always_on = integer<T> && Axis.gaps == 0 && always_in_range<T>(Axis.first, Axis.last);

template <ordinate_like T> TILEHAL_INLINE constexpr auto as_integer(T number) {
  if constexpr (integer<T>)
    return +static_cast<number_t<T>>(number);
  else
    return static_cast<std::int64_t>(number);
}

}

/// A column or row that is known to be on `Axis`. It takes what a `bounded` takes.
template <axis Axis, bool IsColumn>
class on_axis : public detail::number_limits<Axis.first, Axis.last> {
  static constexpr const char* name = detail::axis_name<IsColumn>::title.name;
  using named = detail::axis_name<IsColumn>;
  using numbers = detail::axis_numbers<Axis>;

public:
  /// The integer type that holds the number.
  using value_type = std::uint32_t;

  template <detail::ordinate_like T,
            class... None TILEHAL_SHOWING(detail::spelling<named>, detail::spelling<numbers>)>
    requires(!detail::always_on<T, Axis>)
  consteval on_axis(T constant TILEHAL_SHOWN(detail::spelling<named>, detail::spelling<numbers>),
                    None...)
      : number_{static_cast<std::uint32_t>(detail::as_integer(constant))} {
    detail::require_constant_on<Axis, IsColumn>(ordinate{constant});
  }

  template <detail::unshown_variable T>
    requires(detail::ordinate_like<T> && !detail::always_on<T, Axis>)
  consteval on_axis(T& given)
      : on_axis{detail::a_run_time_value_must_say_checked_or_masked(given)} {}

  template <detail::always_on<Axis> T>
  TILEHAL_INLINE constexpr on_axis(T number) : number_{static_cast<detail::number_t<T>>(number)} {}

  template <detail::ordinate_like T>
  TILEHAL_CALL constexpr on_axis(checked_value<T> given)
      : number_{static_cast<std::uint32_t>(detail::as_integer(given.value))} {
    // The compiler drops the first test if the number came from 32 bits, and the second test needs
    // only 32 bits.
    const auto number = detail::as_integer(given.value);
    if (!detail::in_range(number, 0, UINT32_MAX) || number_ - Axis.first > Axis.last - Axis.first)
        [[unlikely]]
      fail_out_of_range(name, number, Axis.first, Axis.last);
    if constexpr (Axis.gaps != 0)
      require(Axis.contains(number_), name, "the grid has a gap there");
  }

  /// Wraps around the axis. A number that lands in a gap becomes the first.
  template <detail::ordinate_like T>
  TILEHAL_CALL constexpr on_axis(masked_value<T> given)
      : number_{detail::wrapped<std::uint32_t, Axis.first, Axis.last>(
            detail::as_integer(given.value))} {
    if (Axis.gaps != 0 && !Axis.contains(number_))
      number_ = Axis.first;
  }

  template <axis Other>
    requires(detail::includes(Axis, Other))
  TILEHAL_INLINE constexpr on_axis(on_axis<Other, IsColumn> narrower) : number_{narrower.value()} {}

  template <std::int64_t Low, std::uint64_t High, class Subject>
    requires(Axis.gaps == 0 && Low >= Axis.first && High <= Axis.last)
  TILEHAL_INLINE constexpr on_axis(bounded<Low, High, Subject> number) : number_{number.value()} {}

  TILEHAL_INLINE constexpr explicit on_axis(detail::walked given) : number_{given.number} {}

  /// The number of the column or row.
  [[nodiscard]] TILEHAL_INLINE constexpr std::uint32_t value() const { return number_; }
  TILEHAL_INLINE constexpr operator std::uint32_t() const { return number_; }

private:
  std::uint32_t number_;
};

/// A tile that is known to be on a grid. It is made from `{.column = 3, .row = 2}` or a constant
/// `coord`, which the compiler checks, from `checked(coord)` or `masked(coord)`, or from a tile of
/// a grid that this one includes.
template <axis Columns, axis Rows> struct grid_tile {
  on_axis<Columns, true> column;
  on_axis<Rows, false> row;

  TILEHAL_INLINE constexpr operator coord() const { return {column.value(), row.value()}; }

  template <axis WiderColumns, axis WiderRows>
    requires(detail::includes(WiderColumns, Columns) && detail::includes(WiderRows, Rows))
  TILEHAL_INLINE constexpr operator grid_tile<WiderColumns, WiderRows>() const {
    return {column, row};
  }

  /// Marks the type as one that a constant `coord` converts to.
  using checks_constant_coord = void;

  /// Converts a constant `coord`. It does not compile if the tile is off the grid.
  static constexpr grid_tile from_constant(const coord& constant) {
    const coord tile = detail::a_run_time_value_must_say_checked_or_masked(constant);
    detail::require_constant_on<Columns, true>(tile.column);
    detail::require_constant_on<Rows, false>(tile.row);
    return {checked(tile.column), checked(tile.row)};
  }

  /// Converts `checked(coord)`. Fails if the tile is off the grid.
  template <class T>
    requires std::is_convertible_v<T, coord>
  TILEHAL_INLINE static constexpr grid_tile from_checked(checked_value<T> given) {
    const coord tile = given.value;
    return {checked(tile.column), checked(tile.row)};
  }

  /// Converts `masked(coord)`, which wraps around the grid.
  template <class T>
    requires std::is_convertible_v<T, coord>
  TILEHAL_INLINE static constexpr grid_tile from_masked(masked_value<T> given) {
    const coord tile = given.value;
    return {masked(tile.column), masked(tile.row)};
  }
};

/// A tile of a module's grid, for `decltype(module)`. Use it as a parameter type, and the tiles
/// that callers pass are checked.
template <any_module M>
using tile_of = grid_tile<detail::numbers_of(detail::traits_of<M>::where.columns),
                          detail::numbers_of(detail::traits_of<M>::where.rows)>;

}
