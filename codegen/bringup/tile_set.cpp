#include "bringup/tile_set.hpp"

#include "support/failure.hpp"
#include "support/regs_words.hpp"

#include <tilehal/description/numbers.hpp>

#include <algorithm>

namespace codegen::bringup {
namespace {

constexpr tilehal::axis no_numbers{.first = 1, .last = 0};

}

tile_choice::tile_choice(const std::string& text) : text_{text} {
  const std::string_view all = text;
  const std::size_t comma = all.find(',');
  if (!all.empty() && (comma == all.npos || !columns_.parse(all.substr(0, comma)) ||
                       !rows_.parse(all.substr(comma + 1))))
    throw usage_error{"a tile is COLUMN,ROW, each a number, A..B or *, not '" + text + "'"};
}

bool tile_choice::interval::parse(std::string_view word) {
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

tilehal::axis tile_choice::interval::cut(tilehal::axis all) const {
  if (first > all.last || last < all.first)
    return no_numbers;
  auto low = static_cast<std::uint32_t>(std::max<std::uint64_t>(first, all.first));
  auto high = static_cast<std::uint32_t>(std::min<std::uint64_t>(last, all.last));
  while (low <= high && !all.contains(low))
    ++low;
  if (low > high)
    return no_numbers;
  while (!all.contains(high))
    --high;
  const std::uint64_t gaps =
      all.gaps == 0 ? 0 : all.gaps >> (low - all.first) & tilehal::detail::low_bits(high - low);
  return {low, high, all.stride, gaps};
}

tile_set::tile_set(const tilehal::placement& where, const tile_choice& choice) : grid_{where} {
  grid_.columns =
      where.tiled || choice.text().empty() ? choice.columns_.cut(where.columns) : no_numbers;
  grid_.rows = choice.rows_.cut(where.rows);
}

std::uint64_t tile_set::size() const {
  return std::uint64_t{grid_.columns.size()} * grid_.rows.size();
}

std::string grid_of(const tilehal::placement& where) {
  if (!where.tiled)
    return "no grid";
  return "columns " + regs::set_word(where.columns) + ", rows " + regs::set_word(where.rows);
}

}
