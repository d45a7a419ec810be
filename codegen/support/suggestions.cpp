#include "support/suggestions.hpp"

#include "support/lower_case.hpp"

#include <algorithm>
#include <numeric>

namespace codegen {
namespace {

/// How many letters must be added, dropped or changed to turn `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t changed = diagonal + (letter == b[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({changed, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}

suggestions::suggestions(std::string_view misspelt)
    : misspelt_{lower_case(misspelt)},
      distance_{std::clamp<std::size_t>(misspelt.size() / 3, 2, 8)} {}

void suggestions::consider(std::string_view name) {
  std::size_t start = name.size();
  for (auto dots = std::count(misspelt_.begin(), misspelt_.end(), '.'); start > 0; --start)
    if (name[start - 1] == '.' && dots-- == 0)
      break;
  name.remove_prefix(start);
  if (name.size() > misspelt_.size() + distance_ || misspelt_.size() > name.size() + distance_)
    return;
  const std::size_t distance = edit_distance(misspelt_, lower_case(name));
  if (distance < distance_) {
    distance_ = distance;
    nearest_.clear();
  }
  if (distance == distance_ && nearest_.size() < 4 &&
      std::find(nearest_.begin(), nearest_.end(), name) == nearest_.end())
    nearest_.emplace_back(name);
}

std::string suggestions::text() const {
  std::string text;
  for (std::size_t i = 0; i < nearest_.size(); ++i)
    text += (i == 0 ? "; did you mean " : i + 1 == nearest_.size() ? " or " : ", ") + nearest_[i];
  return text.empty() ? text : text + '?';
}

}
