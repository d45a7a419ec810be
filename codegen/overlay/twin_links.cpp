#include "overlay/twin_links.hpp"

#include "overlay/edited_device.hpp"

#include <tilehal/description/sharing/common_parts.hpp>

#include <algorithm>
#include <map>
#include <string>

namespace codegen::overlay {
namespace {

using tilehal::alias_kind;

bool is_twin(const member& reg) { return reg.acts_as != alias_kind::none; }

void point_at(member& twin, std::string_view served) {
  twin.acts_on = served;
  if (served.empty())
    twin.acts_as = alias_kind::none;
}

/// The members of one list by name. An array is there under its own name and its elements'.
using member_names = std::map<std::string, const member*, std::less<>>;

member_names names_of(const std::vector<member>& members) {
  member_names names;
  for (const member& each : members) {
    names.emplace(each.name, &each);
    for (std::uint32_t i = 0; i < each.array.count; ++i)
      names.emplace(element_name(each.name, each.array, i).view(), &each);
  }
  return names;
}

const member* called(const member_names& names, std::string_view name) {
  const auto found = names.find(name);
  return found != names.end() ? found->second : nullptr;
}

/// The array that must be taken apart for `twin` to serve its register, or null.
const member* array_in_the_way(const member& twin, const member_names& names) {
  const member* served = called(names, twin.acts_on);
  if (served != nullptr && served->name == twin.acts_on && served->array == twin.array)
    return nullptr;
  for (std::uint32_t i = 0; i < twin.array.count; ++i)
    if (called(names, element_name(twin.acts_on, twin.array, i)) != nullptr)
      return &twin;
  return twin.array.count == 0 && served != nullptr && served->name != twin.acts_on ? served
                                                                                    : nullptr;
}

/// Adds the elements of `array` to `members`, and makes `folds` name them in its place.
void add_elements(const member& array, const member_names& names, std::vector<member>& members,
                  std::vector<fold>& folds, text_pool& texts) {
  std::vector<std::string_view> elements;
  for (std::uint32_t i = 0; i < array.array.count; ++i) {
    member& element = members.emplace_back(array);
    element.name = elements.emplace_back(texts.keep(element_name(array.name, array.array, i)));
    element.identifier = {};
    element.offset += i * array.array.stride;
    element.array = {};
    const text served = element_name(array.acts_on, array.array, i);
    point_at(element, is_twin(array) && called(names, served) != nullptr ? texts.keep(served) : "");
  }
  for (fold& run : folds)
    if (const auto at = std::ranges::find(run.registers, array.name); at != run.registers.end())
      run.registers.insert(run.registers.erase(at), elements.begin(), elements.end());
  fold& derived = folds.emplace_back();
  static_cast<item&>(derived) = array;
  derived.array = array.array;
  derived.array.stride = 0;
}

}

twin_links::twin_index& twin_links::index_of(std::vector<member>& list) {
  const auto [entry, is_new] = indexes_.try_emplace(list.data());
  if (is_new)
    for (member& each : list)
      note(list, each);
  return entry->second;
}

void twin_links::note(const std::vector<member>& list, member& twin) {
  if (const auto index = indexes_.find(list.data()); index != indexes_.end() && is_twin(twin))
    index->second.emplace(twin.acts_on, &twin);
}

std::vector<member*> twin_links::twins_of(std::vector<member>& list, std::string_view served) {
  const twin_index& index = index_of(list);
  std::vector<member*> found;
  for (auto entry = index.lower_bound({served, nullptr});
       entry != index.end() && entry->first == served; ++entry)
    if (entry->second->acts_on == served)
      found.push_back(entry->second);
  return found;
}

void twin_links::redirect(std::vector<member>& list, const member& served, std::string_view name,
                          text_pool& texts) {
  for (member* twin : twins_of(list, served.name)) {
    point_at(*twin, name);
    note(list, *twin);
  }
  for (std::uint32_t i = 0; i < served.array.count && !index_of(list).empty(); ++i)
    for (member* twin : twins_of(list, element_name(served.name, served.array, i))) {
      point_at(*twin, texts.keep(element_name(name, served.array, i)));
      note(list, *twin);
    }
}

void twin_links::before_join(std::vector<member>& list, member& low, member& high,
                             const item& whole) {
  for (member* half : {&low, &high})
    for (member* twin : twins_of(list, half->name)) {
      // A twin that is joined already names the low half of its register.
      point_at(*twin, half == &high && twin->width > high.width ? "" : whole.name);
      note(list, *twin);
      joined_.push_back({list, twin, whole.where});
    }
  if (!is_twin(low) || low.acts_as != high.acts_as)
    return;
  joined_.push_back({list, &low, whole.where});
  const member *const low_served = find_named(list, low.acts_on), *const high_served = find_named(
                                                                      list, high.acts_on);
  if (low_served != nullptr && high_served != nullptr &&
      high_served->offset - low_served->offset == high.offset - low.offset)
    high.acts_on = low.acts_on;
}

void twin_links::end_half_joined(diagnostics& found) {
  for (const auto& [list, twin, rule] : joined_) {
    const member* served = is_twin(*twin) && !edited_device::is_removed(*twin)
                               ? find_named(list, twin->acts_on)
                               : nullptr;
    if (served == nullptr ||
        (served->width == twin->width && served->high_first == twin->high_first))
      continue;
    found.push_back({severity::note, "overlay-twin", rule,
                     text{without_index(twin->name), " is no longer known to act on ",
                          without_index(served->name), ", since only one of them is joined"}});
    point_at(*twin, "");
  }
}

void unfold_lone_twins(std::vector<member>& members, std::vector<fold>& folds, text_pool& texts) {
  for (member& each : members)
    unfold_lone_twins(each.members, each.folds, texts);
  // Taking one array apart may put another in the way: OUT for OUTSET0, and then OUTCLR for OUT0.
  while (std::ranges::any_of(members, is_twin)) {
    const member_names names = names_of(members);
    std::set<const member*> in_the_way;
    for (const member& each : members)
      if (const member* array = is_twin(each) ? array_in_the_way(each, names) : nullptr;
          array != nullptr && array->array.count > 1 && detail::has_loose_elements(*array))
        in_the_way.insert(array);
    if (in_the_way.empty())
      return;
    std::vector<member> unfolded;
    for (const member& each : members)
      if (in_the_way.contains(&each))
        add_elements(each, names, unfolded, folds, texts);
      else
        unfolded.push_back(each);
    members = std::move(unfolded);
  }
}

}
