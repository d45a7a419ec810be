#include "support/suggestions.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/edit_distance.hpp>

#include <algorithm>

namespace codegen {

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
  const std::size_t distance =
      tilehal::description::detail::edit_distance(misspelt_, lower_case(name));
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
