#pragma once

#include <tilehal/aie/model/host_memory.hpp>
#include <tilehal/aie/model/shape.hpp>
#include <tilehal/aie/model/tile.hpp>

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::aie::model::detail {

/// The tiles, made when first used, the clock gates that lead to them, and the host's memory.
class grid {
public:
  grid(const shape& of, bool clocks_on)
      : shape_{of}, tiles_(std::size_t{of.columns} * of.rows()),
        shim_clocks_(of.columns, flag(of.family == generation::aie1, 1) | flag(clocks_on, 0)) {}

  // A copy's lists would point at the original's tiles.
  grid(grid&&) = default;
  grid& operator=(grid&&) = default;

  /// The tile at a position, or null off the array and in AIE1's shim row, which is not modelled.
  tile* find(unsigned column, unsigned row) {
    if (column >= shape_.columns || row >= shape_.rows() ||
        (row == 0 && shape_.family == generation::aie1))
      return nullptr;
    std::optional<tile>& found = slot(column, row);
    return found ? &*found : make(column, row);
  }

  tile* neighbour(const tile& of, side towards) {
    return find(of.column + (towards == side::east) - (towards == side::west),
                of.row + (towards == side::north) - (towards == side::south));
  }

  /// Tile_Clock_Control of an AIE1 shim tile, or Column_Clock_Control of an AIE-ML one.
  std::uint32_t& shim_clock(unsigned column) { return shim_clocks_[column]; }

  /// Works out which tiles of a column have a clock. Bit 0 in the shim lets it into the column; on
  /// AIE1, bit 1 in each tile passes it on to the tile above.
  void spread_clock(unsigned column) {
    const bool chained = shape_.family == generation::aie1;
    bool on = bit(shim_clocks_[column], 0) && (!chained || bit(shim_clocks_[column], 1));
    for (unsigned row = 1; row < shape_.rows(); ++row)
      if (std::optional<tile>& here = slot(column, row)) {
        here->clocked = on;
        on = on && (!chained || bit(here->clock_control, 1));
      }
  }

  /// Lets time pass for a tile, until `let_idle_tiles_sleep` finds nothing going on in it.
  void wake(tile& which) {
    if (!std::exchange(which.awake, true))
      awake_.push_back(&which);
  }

  void let_idle_tiles_sleep() {
    std::erase_if(awake_, [](tile* which) {
      which->awake =
          which->occupied != 0 || which->memory_counters.armed() || which->core_counters.armed();
      for (const channel& each : which->channels)
        which->awake = which->awake || each.busy();
      return !which->awake;
    });
  }

  /// The tiles that have work. The list may grow during a step, as words reach other tiles.
  [[nodiscard]] const std::vector<tile*>& awake() const { return awake_; }

  /// The tiles that have been used, in that order.
  [[nodiscard]] const std::vector<tile*>& made() const { return made_; }

  host_memory& host() { return host_; }

private:
  TILEHAL_COLD tile* make(unsigned column, unsigned row) {
    const tile_kind& kind = shape_.family == generation::aie1 ? aie1_tile
                            : row == 0                        ? aie_ml_shim
                            : row <= shape_.mem_tile_rows     ? aie_ml_mem_tile
                                                              : aie_ml_tile;
    tile& made = slot(column, row).emplace(kind, column, row);
    made.clocked = kind.is_shim; // a shim's clock is never gated
    made_.push_back(&made);
    spread_clock(column);
    return &made;
  }

  std::optional<tile>& slot(unsigned column, unsigned row) {
    return tiles_[std::size_t{column} * shape_.rows() + row];
  }

  shape shape_;
  std::vector<std::optional<tile>> tiles_;
  std::vector<std::uint32_t> shim_clocks_;
  std::vector<tile*> awake_, made_;
  host_memory host_;
};

}
