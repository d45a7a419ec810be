#include "write/svd/names.hpp"

#include "support/lower_case.hpp"

#include <tilehal/description/numbers.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace codegen::svd_out {
namespace {

/// A name in the pieces that stand around an element's label.
struct name_pieces {
  std::string before{}, after{};
  bool bracketed = false;
  std::vector<std::string> labels{}; ///< empty if it is not an array

  [[nodiscard]] std::string with(std::string_view label, std::string_view suffix) const {
    return bracketed ? fmt::format("{}{}[{}]", before, suffix, label)
                     : fmt::format("{}{}{}{}", before, label, after, suffix);
  }
};

std::vector<std::string> labels_of(const array_shape& array) {
  std::vector<std::string> labels;
  std::unordered_set<std::string> seen;
  for (std::uint32_t i = 0; i < array.count; ++i) {
    std::string label = identifier_characters(element_name("%s", array, i));
    while (!seen.insert(lower_case(label)).second)
      label += fmt::format("_{}", i);
    labels.push_back(std::move(label));
  }
  return labels;
}

name_pieces pieces_of(const wanted_name& wanted, bool digit_first) {
  name_pieces pieces;
  const std::string_view name = wanted.name;
  if (wanted.array == nullptr || wanted.array->count == 0) {
    pieces.before = plain_name(name);
  } else if (wanted.array->count == 1 && !wanted.array->labels.empty()) { // <dimIndex> needs two
    pieces.before = plain_name(element_name(name, *wanted.array, 0));
  } else {
    const std::size_t mark = name.find("%s");
    const bool brackets = name.ends_with("[%s]") && mark == name.size() - 3;
    pieces.before = identifier_characters(name.substr(0, brackets ? mark - 1 : mark));
    pieces.after = brackets ? "" : identifier_characters(name.substr(mark + 2));
    pieces.bracketed = brackets && wanted.array->dimensions.empty();
    pieces.labels = labels_of(*wanted.array);
  }
  const std::string start = pieces.before + pieces.after;
  if (start.empty() ? pieces.labels.empty() || pieces.bracketed
                    : is_digit(start[0]) && !digit_first)
    pieces.before.insert(0, 1, '_');
  return pieces;
}

std::string dim_index_of(const array_shape& array, const std::vector<std::string>& labels) {
  if (!array.labels.empty() || (!array.dimensions.empty() && array.count > 1))
    return fmt::format("{}", fmt::join(labels, ","));
  return array.first == 0 ? "" : fmt::format("{}-{}", labels.front(), labels.back());
}

class scope {
public:
  /// Takes the names that `pieces` make with `suffix`, unless one of them is taken.
  bool claim(const name_pieces& pieces, std::string_view suffix) {
    std::vector<std::string> names;
    names.reserve(pieces.labels.size());
    for (const std::string& label : pieces.labels)
      names.push_back(lower_case(pieces.with(label, suffix)));
    if (names.empty())
      names.push_back(lower_case(pieces.with("", suffix)));
    if (std::ranges::any_of(names, [&](const std::string& each) { return taken_.contains(each); }))
      return false;
    taken_.insert(names.begin(), names.end());
    return true;
  }

  /// Takes the names with the first suffix that is free, and returns it.
  std::string claim_numbered(const name_pieces& pieces) {
    unsigned& number = last_number_[pieces.with("%s", "")];
    std::string suffix;
    while (!claim(pieces, suffix))
      suffix = fmt::format("_{}", ++number + 1);
    return suffix;
  }

private:
  std::unordered_set<std::string> taken_;
  std::unordered_map<std::string, unsigned> last_number_;
};

}

std::string identifier_characters(std::string_view name) {
  std::string result;
  bool replaced = false;
  for (const char each : name) {
    const bool fits =
        is_digit(each) || each == '_' || ((each | 0x20) >= 'a' && (each | 0x20) <= 'z');
    if (fits || !replaced)
      result += fits ? each : '_';
    replaced = !fits;
  }
  return result;
}

std::string plain_name(std::string_view name) {
  const std::size_t open = name.find('[');
  if (open == name.npos || !name.ends_with(']'))
    return identifier_characters(name);
  const std::string_view before = name.substr(0, open);
  const bool joins_digits = !before.empty() && is_digit(before.back());
  return identifier_characters(before) + (joins_digits ? "_" : "") +
         identifier_characters(name.substr(open + 1, name.size() - open - 2));
}

std::vector<chosen_name> choose_names(const std::vector<wanted_name>& wanted, bool digit_first) {
  std::vector<chosen_name> chosen(wanted.size());
  std::vector<std::pair<std::size_t, name_pieces>> waiting;
  scope names;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    name_pieces pieces = pieces_of(wanted[i], digit_first);
    chosen[i].is_array = !pieces.labels.empty();
    chosen[i].name = pieces.with(chosen[i].is_array ? "%s" : "", "");
    chosen[i].changed = chosen[i].name != wanted[i].name;
    if (chosen[i].is_array) {
      const array_shape& array = *wanted[i].array;
      chosen[i].dim_index = dim_index_of(array, pieces.labels);
      chosen[i].changed = chosen[i].changed || (!array.labels.empty() &&
                                                !std::ranges::equal(array.labels, pieces.labels));
    }
    if (chosen[i].changed || (!wanted[i].may_repeat && !names.claim(pieces, "")))
      waiting.emplace_back(i, std::move(pieces));
  }
  for (const auto& [i, pieces] : waiting) {
    chosen[i].name = pieces.with(chosen[i].is_array ? "%s" : "", names.claim_numbered(pieces));
    chosen[i].changed = true;
  }
  return chosen;
}

}
