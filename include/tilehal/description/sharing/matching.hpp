#pragma once

#include <tilehal/description/names.hpp>
#include <tilehal/description/numbers.hpp>
#include <tilehal/description/sharing/differences.hpp>

#include <algorithm>
#include <optional>
#include <string_view>

// Finds the parts that the members of a family, or the elements of a folded array, all have.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// One member of a family, or one element of an array.
struct instance {
  std::string_view name;  ///< for messages: "GPIOB", "CH3"
  std::string_view label; ///< what tells it from the others: "B", "3"
};

/// Whether cutting `name` in front of character `at` would split a number.
constexpr bool splits_number(std::string_view name, std::size_t at) {
  return at != 0 && at < name.size() && is_digit(name[at - 1]) && is_digit(name[at]);
}

/// What the `*` of `pattern` stands for in `name`, if that matches in any letter case. Without a
/// `*`, the match is of the whole name. "CCR11" does not match "*1": numbers are never split.
constexpr std::optional<std::string_view> star_in(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == pattern.npos)
    return equal_ignoring_case(pattern, name) ? std::optional{name} : std::nullopt;
  const std::size_t tail = pattern.size() - star - 1;
  if (name.size() < star + tail || splits_number(name, star) ||
      splits_number(name, name.size() - tail) ||
      !equal_ignoring_case(name.substr(0, star), pattern.substr(0, star)) ||
      !equal_ignoring_case(name.substr(name.size() - tail), pattern.substr(star + 1)))
    return std::nullopt;
  return name.substr(star, name.size() - star - tail);
}

/// Finds entries of a list by name, in any letter case.
class name_lookup {
public:
  /// Each key has the `name_hash` of an entry, and its position.
  constexpr explicit name_lookup(vector<sort_key> keys) : keys_{std::move(keys)} { sort(keys_); }

  /// The position of the first entry called `name`.
  [[nodiscard]] constexpr std::optional<std::uint32_t> find(std::string_view name) const {
    const sort_key* const end = keys_.data() + keys_.size();
    const sort_key* key = std::lower_bound(keys_.data(), end, sort_key{name_hash(name), 0, 0});
    return key != end && key->value == name_hash(name) ? std::optional{key->entry} : std::nullopt;
  }

private:
  vector<sort_key> keys_;
};

/// Finds the entries of `parts` by name.
template <std::derived_from<item> Part> constexpr name_lookup lookup_of(const vector<Part>& parts) {
  vector<sort_key> keys;
  keys.reserve(parts.size());
  for (std::uint32_t i = 0; i < parts.size(); ++i)
    keys.push_back({name_hash(parts[i].name), 0, i});
  return name_lookup{std::move(keys)};
}

/// One part, as each instance has it.
template <class Part> struct counterparts {
  vector<const Part*> parts;
  text name; ///< without the instances' labels: CH0_TOP and CH1_TOP give "CH_TOP"
};

/// Pairs up lists of members or fields, one list for each instance. Counterparts lie in the same
/// place, have no `difference`, and have the same name but for their instance's label.
template <std::derived_from<item> Part> class matcher {
public:
  using list = const vector<Part>*;

  constexpr matcher(const vector<instance>& instances, vector<list> lists)
      : instances_{&instances}, lists_{std::move(lists)} {
    for (const list parts : lists_) {
      vector<sort_key>& keys = by_position_.emplace_back();
      vector<std::uint8_t>& taken = taken_.emplace_back();
      for (std::uint32_t i = 0; i < parts->size(); ++i) {
        taken.push_back(0);
        if (!(*parts)[i].omitted)
          keys.push_back({position_of((*parts)[i]), 0, i});
      }
      sort(keys);
    }
  }

  /// Every part that all the lists have, in the order of the first.
  constexpr vector<counterparts<Part>> match() {
    vector<counterparts<Part>> all;
    for (const Part& model : *lists_.front()) {
      if (model.omitted)
        continue;
      counterparts<Part> found{find_all(model, model.name.npos), text{model.name}};
      const std::string_view label = instances_->front().label;
      for (std::size_t at = label.empty() ? label.npos : model.name.find(label);
           found.parts.empty() && at != label.npos; at = model.name.find(label, at + 1))
        found = {find_all(model, at), without_label(model.name, at, label.size())};
      for (std::size_t i = 0; i < found.parts.size(); ++i)
        taken_[i][static_cast<std::size_t>(found.parts[i] - lists_[i]->data())] = 1;
      if (!found.parts.empty())
        all.push_back(std::move(found));
    }
    return all;
  }

  /// Whether `match` has found the counterparts of `part`, which is in list `i`.
  [[nodiscard]] constexpr bool is_matched(std::size_t i, const Part& part) const {
    return taken_[i][static_cast<std::size_t>(&part - lists_[i]->data())] != 0;
  }

  /// The parts that `match` has passed over, omitted ones included.
  [[nodiscard]] constexpr vector<const Part*> unmatched() const {
    vector<const Part*> rest;
    for (std::size_t i = 0; i < lists_.size(); ++i)
      for (std::size_t j = 0; j < lists_[i]->size(); ++j)
        if (taken_[i][j] == 0)
          rest.push_back(&(*lists_[i])[j]);
    return rest;
  }

  /// Says why the first named part of the first list is not in all of them.
  [[nodiscard]] constexpr text first_difference() const {
    const std::string_view first = instances_->front().name;
    for (const Part& model : *lists_.front())
      for (std::size_t i = 1; has_cpp_name(model) && i < lists_.size(); ++i) {
        const std::string_view other = (*instances_)[i].name;
        const Part* namesake = namesake_in(i, model);
        if (namesake == nullptr)
          return text{other, " has no ", model.name, ", which ", first, " has"};
        text reason = difference(*namesake, model);
        if (position_of(*namesake) != position_of(model))
          reason = text{"is at ", position_phrase(*namesake), ", not ", position_phrase(model)};
        if (!reason.view().empty())
          return text{namesake->name, " of ", other, ' ', reason, " as in ", first};
      }
    return text{first, " has nothing that all the others have"};
  }

private:
  static constexpr text without_label(std::string_view name, std::size_t at, std::size_t size) {
    const std::string_view before = name.substr(0, at), after = name.substr(at + size);
    if (name.find("%s") != name.npos)
      return text{before, after};
    if (text shorter = without_index(text{before, "%s", after}); !shorter.view().empty())
      return shorter;
    return text{name};
  }

  /// Whether `name` is what instance `i` would call `model`: its name, with the label at position
  /// `at` replaced by that instance's. If `at` is `npos`, the names must simply match.
  [[nodiscard]] constexpr bool is_named(std::string_view name, const Part& model, std::size_t at,
                                        std::size_t i) const {
    if (at == name.npos)
      return equal_ignoring_case(name, model.name);
    const std::size_t end = at + instances_->front().label.size();
    return equal_ignoring_case(
        name, text{model.name.substr(0, at), (*instances_)[i].label, model.name.substr(end)});
  }

  [[nodiscard]] constexpr const Part* namesake_in(std::size_t i, const Part& model) const {
    const std::size_t at = model.name.find(instances_->front().label);
    for (const Part& each : *lists_[i])
      if (!each.omitted &&
          (is_named(each.name, model, model.name.npos, i) || is_named(each.name, model, at, i)))
        return &each;
    return nullptr;
  }

  /// Finds the counterpart of `model` in every list, taking the label to start at position `at` of
  /// its name. Returns an empty vector if any list has none.
  [[nodiscard]] constexpr vector<const Part*> find_all(const Part& model, std::size_t at) const {
    vector<const Part*> found{&model}, one_of_each_access{&model};
    for (std::size_t i = 1; i < lists_.size(); ++i) {
      const sort_key* const end = by_position_[i].data() + by_position_[i].size();
      for (const sort_key* key =
               std::lower_bound(by_position_[i].data(), end, sort_key{position_of(model), 0, 0});
           found.size() == i && key != end && key->value == position_of(model); ++key) {
        const Part& each = (*lists_[i])[key->entry];
        if (taken_[i][key->entry] == 0 && is_named(each.name, model, at, i) &&
            suits(each, one_of_each_access))
          found.push_back(&each);
      }
      if (found.size() == i)
        return {};
      if (std::none_of(one_of_each_access.begin(), one_of_each_access.end(),
                       [&](const Part* each) { return each->access == found.back()->access; }))
        one_of_each_access.push_back(found.back());
    }
    return found;
  }

  /// Whether `part` can join the `earlier` counterparts. Comparing it with the first is not enough:
  /// a read-only part and a write-only part each match a read-write one, but not each other.
  static constexpr bool suits(const Part& part, const vector<const Part*>& earlier) {
    for (const Part* each : earlier)
      if (!difference(part, *each).view().empty())
        return false;
    return true;
  }

  const vector<instance>* instances_;
  vector<list> lists_;
  vector<vector<sort_key>> by_position_{};
  vector<vector<std::uint8_t>> taken_{};
};

}
