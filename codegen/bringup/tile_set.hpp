#pragma once

#include <tilehal/core/axis.hpp>

#include <cstdint>
#include <functional>
#include <string>

namespace codegen::bringup {

/// A rectangle of tiles, as "3,2", "0..3,2" or "*,1" spells it. Empty text chooses them all.
class tile_choice {
public:
  /// Throws `usage_error` for any other text.
  explicit tile_choice(const std::string& text = "");

  [[nodiscard]] const std::string& text() const { return text_; }

private:
  friend class tile_set;

  struct interval {
    std::uint64_t first = 0, last = UINT64_MAX;

    bool parse(std::string_view word);
    /// The part of `all` within this interval. Its `first` is past its `last` if there is none.
    [[nodiscard]] tilehal::axis cut(tilehal::axis all) const;
  };

  std::string text_;
  interval columns_, rows_;
};

/// The chosen tiles of one module, held as a grid and not as a list.
class tile_set {
public:
  tile_set() = default;

  /// A module with no grid has the one tile (0, 0), unless any were chosen.
  tile_set(const tilehal::placement& where, const tile_choice& choice);

  [[nodiscard]] std::uint64_t size() const;

  /// The tiles at the lowest and the highest address. The set must not be empty.
  [[nodiscard]] tilehal::coord front() const { return {grid_.columns.first, grid_.rows.first}; }
  [[nodiscard]] tilehal::coord back() const { return {grid_.columns.last, grid_.rows.last}; }

  /// Visits the tiles column by column.
  void for_each(const std::function<void(tilehal::coord)>& visit) const {
    grid_.for_each_tile(visit);
  }

  friend bool operator==(const tile_set&, const tile_set&) = default;

private:
  tilehal::placement grid_{};
};

/// "columns 0..49, rows 1..8", or "no grid".
std::string grid_of(const tilehal::placement& where);

}
