#pragma once

#include "support/failure.hpp"
#include "write/regs/words.hpp"

#include <tilehal/core/axis.hpp>
#include <tilehal/description/numbers.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::bringup {

/// A rectangle of tiles, as "3,2", "0..3,2" or "*,1" spells it. Empty text chooses them all.
class tile_choice {
public:
  /// Throws `usage_error` for any other text.
  explicit tile_choice(const std::string& text) : text_{text} {
    const std::string_view all = text;
    const std::size_t comma = all.find(',');
    if (!all.empty() && (comma == all.npos || !columns_.parse(all.substr(0, comma)) ||
                         !rows_.parse(all.substr(comma + 1))))
      throw usage_error{"a tile is COLUMN,ROW, each a number, A..B or *, not '" + text + "'"};
  }

  [[nodiscard]] const std::string& text() const { return text_; }

  /// The chosen tiles of a module. One with no grid has tile (0, 0), unless any were chosen.
  [[nodiscard]] std::vector<tilehal::coord> tiles_of(const tilehal::placement& where) const {
    std::vector<tilehal::coord> tiles;
    where.for_each_tile([&](tilehal::coord tile) {
      if ((where.tiled || text_.empty()) && columns_.has(tile.column) && rows_.has(tile.row))
        tiles.push_back(tile);
    });
    return tiles;
  }

private:
  struct interval {
    std::uint64_t first = 0, last = UINT64_MAX;

    bool parse(std::string_view word) {
      while (word.starts_with(' '))
        word.remove_prefix(1);
      if (word == "*")
        return true;
      const std::size_t dots = word.find("..");
      const auto low = tilehal::description::parse_number(word.substr(0, dots));
      const auto high =
          dots == word.npos ? low : tilehal::description::parse_number(word.substr(dots + 2));
      first = low.value_or(0);
      last = high.value_or(0);
      return low && high && first <= last;
    }

    [[nodiscard]] bool has(std::int64_t number) const {
      return first <= static_cast<std::uint64_t>(number) &&
             static_cast<std::uint64_t>(number) <= last;
    }
  };

  std::string text_;
  interval columns_, rows_;
};

/// "columns 0..49, rows 1..8", or "no grid".
inline std::string grid_of(const tilehal::placement& where) {
  if (!where.tiled)
    return "no grid";
  return "columns " + regs::set_word(where.columns) + ", rows " + regs::set_word(where.rows);
}

}
