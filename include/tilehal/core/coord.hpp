#pragma once

#include <tilehal/core/integer.hpp>

#include <cstdint>

// Plain data, shared by builds with and without exceptions.
namespace tilehal {

/// A column or row number. It takes any integer and never wraps it around. A number that does not
/// fit 64 signed bits becomes `INT64_MAX`, which no grid contains.
class ordinate {
public:
  /// The integer type that holds the number.
  using value_type = std::int64_t;
  /// The least number that it holds.
  static constexpr std::int64_t minimum = INT64_MIN;
  /// The greatest number that it holds.
  static constexpr std::uint64_t maximum = INT64_MAX;

  constexpr ordinate() = default;

  template <integer T>
  TILEHAL_INLINE constexpr ordinate(T given)
      : value_{detail::in_range(given, INT64_MIN, INT64_MAX)
                   ? static_cast<std::int64_t>(+static_cast<detail::number_t<T>>(given))
                   : INT64_MAX} {}

  template <ranged_number T> TILEHAL_INLINE constexpr ordinate(T given) : ordinate{given.value()} {}

  /// The number, as a plain integer.
  [[nodiscard]] TILEHAL_INLINE constexpr std::int64_t value() const { return value_; }
  TILEHAL_INLINE constexpr operator std::int64_t() const { return value_; }

private:
  std::int64_t value_ = 0;
};

/// The position of a tile, in the numbers that the manual uses.
struct coord {
  ordinate column;
  ordinate row;

  /// A constant `coord` converts to the tile type of any grid that contains it.
  template <class Tile>
    requires requires { typename Tile::checks_constant_coord; }
  consteval operator Tile() const {
    return Tile::from_constant(*this);
  }

  friend constexpr bool operator==(coord a, coord b) {
    return a.column == b.column && a.row == b.row;
  }
};

}
