#include "overlay/path.hpp"

#include "support/regs_words.hpp"
#include "support/wildcard.hpp"

#include <tilehal/description/limits.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/options.hpp>
#include <tilehal/description/sharing/cluster_elements.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <unordered_set>

namespace codegen::overlay {
namespace {

bool matches(const step& choices, std::string_view name) {
  return std::ranges::any_of(
      choices, [&](const choice& each) { return matches_wildcard(each.pattern, name); });
}

/// What each `*` of `pattern` stands for in a `name` that matches it. Earlier ones take as little
/// as they can.
std::vector<std::string_view> wildcard_captures(std::string_view pattern, std::string_view name) {
  std::vector<std::string_view> captures;
  for (std::size_t star = 0; (star = pattern.find('*')) != pattern.npos && star <= name.size();) {
    pattern.remove_prefix(star + 1);
    name.remove_prefix(star);
    std::size_t size = 0;
    while (size < name.size() && !matches_wildcard(pattern, name.substr(size)))
      ++size;
    captures.push_back(name.substr(0, size));
    name.remove_prefix(size);
  }
  return captures;
}

/// Whether an index of names can find all that the first step of `rest` matches. It cannot if a
/// name starts with a wildcard, or may be that of a fold which the path goes through.
bool can_look_up(std::span<const step> rest) {
  return !rest.empty() && std::ranges::all_of(rest[0], [&](const choice& each) {
    return each.pattern.find_first_of("*?") != 0 &&
           (rest.size() == 1 || each.pattern.find("%s") == each.pattern.npos);
  });
}

/// Finds the parts that one step of a path names.
class step_search {
public:
  step_search(edited_device& edited, bool capture) : edited_{edited}, capture_{capture} {}

  /// The parts one level below `outer` that `choices` name, in their order. An empty `outer` stands
  /// for the device.
  std::vector<target> children(const target& outer, const step& choices) {
    if (outer.in_module == nullptr)
      return among(edited_.chip.modules, outer, choices);
    if (outer.is_field())
      return among(outer.in_field->enumerators, outer, choices);
    if (outer.is_register())
      return among(outer.in_member->fields, outer, choices);
    return outer.in_field == nullptr ? among(outer.members(edited_), outer, choices)
                                     : std::vector<target>{};
  }

  /// A path may go through the array of a fold, as if the elements had been replaced by it. Returns
  /// the parts that the first two steps of `rest` name in that way.
  std::vector<target> through_folds(const target& outer, std::span<const step> rest) {
    std::vector<target> found;
    if (outer.in_module == nullptr || outer.in_field != nullptr || rest.size() < 2 ||
        is_any_depth(rest[1]))
      return found;
    for (const choice& given : rest[0])
      if (given.pattern.find("%s") != given.pattern.npos)
        for (const fold& each : outer.folds(edited_))
          if (matches_wildcard(given.pattern, each.name) && given.suits(&each.array)) {
            if (each.makes == fold::kind::plain)
              add_through_array(found, outer, each, rest[1]);
            if (each.makes == fold::kind::clusters && !outer.is_register())
              add_through_clusters(found, outer, each, rest[1]);
          }
    return found;
  }

  /// What a `**` leads to from `outer`, but only those parts that may hold a match of `choices`.
  std::vector<target> likely_holders(const target& outer, const step& choices) {
    std::vector<std::string_view> patterns;
    for (const choice& each : choices)
      patterns.push_back(each.pattern);
    std::vector<target> found{outer};
    for (const deep_index::place* each :
         edited_.deep_candidates(outer.in_module, outer.in_member, patterns)) {
      const target holder{outer.in_module != nullptr ? outer.in_module
                                                     : &edited_.owner_of(*each->in_module),
                          each->cluster != nullptr ? each->cluster->in_member : outer.in_member};
      const target named = below(holder, *each->in_member);
      found.push_back(holder);
      found.push_back(named);
      for (field& part : each->in_member->fields)
        if (!edited_device::is_removed(part))
          found.push_back(below(named, part));
    }
    return found;
  }

private:
  void add_through_array(std::vector<target>& found, const target& outer, const fold& array,
                         const step& choices) {
    for (std::uint32_t i = 0; i < array.array.count; ++i)
      for (const target& each :
           children(outer, {choice{std::string{element_name(array.name, array.array, i).view()}}}))
        std::ranges::move(children(each, choices), std::back_inserter(found));
  }

  void add_through_clusters(std::vector<target>& found, const target& outer, const fold& array,
                            const step& choices) {
    using kind = detail::gathered::kind;
    std::vector<member>& members = outer.members(edited_);
    const detail::cluster_elements elements{array, members};
    for (std::uint32_t i = 0; i < array.array.count; ++i)
      for (const detail::gathered& each : elements[i]) {
        const text short_name = each.name();
        const auto given = std::ranges::find_if(choices, [&](const choice& one) {
          return matches_wildcard(one.pattern, short_name) &&
                 one.suits(each.taken_as == kind::element ? nullptr : &each.source->array);
        });
        if (given == choices.end())
          continue;
        member& part = members[static_cast<std::size_t>(each.source - members.data())];
        const auto start = static_cast<std::size_t>(each.star.data() - part.name.data());
        target& added = found.emplace_back(below(outer, part));
        added.element =
            fold_element{part.name.substr(0, start), part.name.substr(start + each.star.size()),
                         each.taken_as == kind::own_index,
                         elements.start + i * elements.stride - (each.offset - part.offset)};
        if (capture_)
          added.captures = wildcard_captures(given->pattern, edited_.chip.texts.keep(short_name));
      }
  }

  template <class Item>
  std::vector<target> among(std::vector<Item>& list, const target& outer, const step& choices) {
    std::vector<target> found;
    for (const choice& given : choices) {
      const std::size_t before = found.size();
      const auto consider = [&](Item& each) {
        if (edited_device::is_removed(each) || !matches_wildcard(given.pattern, each.name) ||
            !given.suits(below(outer, each).array()))
          return;
        found.push_back(below(outer, each));
        if (capture_)
          found.back().captures = wildcard_captures(given.pattern, each.name);
      };
      if constexpr (requires { edited_.candidates(list, ""); })
        for (Item* each : edited_.candidates(list, given.pattern))
          consider(*each);
      else
        std::ranges::for_each(list, consider);
      if (Item* other =
              found.size() == before ? edited_.namesake_called(list, given.pattern) : nullptr)
        found.push_back(below(outer, *other));
    }
    if (choices.size() == 1)
      return found;
    std::map<const item*, target> in_order; // of two choices that name a part, the first counts
    for (target& each : found)
      in_order.try_emplace(&each.named(), std::move(each));
    found.clear();
    for (auto& [address, each] : in_order)
      found.push_back(std::move(each));
    return found;
  }

  edited_device& edited_;
  bool capture_;
};

choice read_choice(line_words& words, const word& given) {
  const std::string_view raw = given.raw;
  const std::size_t open = raw.find('{'), close = raw.find('}', open);
  if (raw.empty())
    words.error("a path is names with dots between them, such as TIM2.SR.UIF");
  choice result{
      std::string{words.unescaped(close == raw.npos ? raw : raw.substr(0, open), given.quoted)}};
  if (close == raw.npos)
    return result;
  result.pattern.append("%s").append(words.unescaped(raw.substr(close + 1), given.quoted));
  if (item unused; close != open + 1)
    spell_name(words, given, unused, &result.indices);
  return result;
}

}

target below(const target& /*device*/, module& part) { return {&part}; }
target below(const target& outer, member& part) {
  return {.in_module = outer.in_module, .in_member = &part, .cluster = outer.in_member};
}
target below(const target& outer, field& part) {
  return {outer.in_module, outer.in_member, &part, nullptr, outer.cluster};
}
target below(const target& outer, enumerator& part) {
  return {outer.in_module, outer.in_member, outer.in_field, &part, outer.cluster};
}

bool is_any_depth(const step& choices) { return choices.size() == 1 && choices[0].pattern == "**"; }

bool choice::suits(const array_shape* array) const {
  if (indices.count == 0)
    return true;
  if (array == nullptr || array->count != indices.count)
    return false;
  const bool numbered = indices.labels.empty() && array->labels.empty();
  for (std::uint32_t i = 0; i < (numbered ? 1 : indices.count); ++i)
    if (!equal_ignoring_case(element_name("%s", indices, i), element_name("%s", *array, i)))
      return false;
  return true;
}

std::string target::own_name(std::string_view name) const {
  if (!element || name.empty())
    return std::string{name};
  if (element->after_has_own_index)
    name.remove_suffix(detail::trailing_index(name).size());
  return fmt::format("{}{}{}", element->before, name, element->after);
}

const array_shape* target::array() const {
  return is_member() ? &in_member->array : is_field() ? &in_field->array : nullptr;
}

item& target::named() const {
  if (in_enumerator != nullptr)
    return *in_enumerator;
  if (in_field != nullptr)
    return *in_field;
  return in_member != nullptr ? static_cast<item&>(*in_member) : *in_module;
}

std::vector<member>& target::members(edited_device& edited) const {
  return in_member != nullptr ? in_member->members : edited.owner_of(*in_module).members;
}

std::vector<fold>& target::folds(edited_device& edited) const {
  return in_member != nullptr ? in_member->folds : edited.owner_of(*in_module).folds;
}

std::vector<member>& target::siblings(edited_device& edited) const {
  return cluster != nullptr ? cluster->members : edited.owner_of(*in_module).members;
}

void for_each_register(edited_device& edited, const target& part,
                       const std::function<void(member&)>& visit) {
  if (part.is_register())
    return visit(*part.in_member);
  for (member& each : part.members(edited))
    for_each_register(edited, {part.in_module, &each}, visit);
}

std::vector<step> read_steps(line_words& words, const word& path) {
  constexpr std::size_t deepest = limits::cluster_depth + 4; // module, register, field, enumerator
  std::vector<step> steps;
  for (const std::string_view level : split_outside_braces(path.raw, '.')) {
    step& choices = steps.emplace_back();
    for (const std::string_view each : split_outside_braces(level, '|'))
      choices.push_back(read_choice(words, {each, path.quoted, path.column}));
  }
  if (steps.size() > deepest)
    words.error("a path has at most ", deepest, " levels");
  return steps;
}

std::vector<target> select(edited_device& edited, const std::vector<step>& path, bool capture) {
  std::vector<target> reached{target{}}, past_fold;
  for (std::size_t level = 0; level < path.size(); ++level) {
    step_search search{edited, capture && level + 1 == path.size()};
    const bool any_depth = is_any_depth(path[level]);
    std::vector<target> next;
    std::unordered_set<const item*> seen; // modules that share a layout lead to the same parts
    const auto add = [&](const std::vector<target>& parts) {
      for (const target& each : parts)
        if (seen.insert(each.in_module == nullptr ? nullptr : &each.named()).second)
          next.push_back(each);
    };
    if (any_depth && can_look_up(std::span{path}.subspan(level + 1)) &&
        std::ranges::none_of(reached, [](const target& each) {
          return each.is_register() || each.in_field != nullptr;
        })) {
      for (const target& each : reached)
        add(search.likely_holders(each, path[level + 1]));
    } else {
      if (any_depth)
        add(reached);
      const std::vector<target>& outers = any_depth ? next : reached;
      for (std::size_t done = 0; done != outers.size();) // `next` grows meanwhile
        add(search.children(outers[done++], path[level]));
    }
    add(std::exchange(past_fold, {}));
    for (const target& each : reached)
      std::ranges::move(
          step_search{edited, capture}.through_folds(each, std::span{path}.subspan(level)),
          std::back_inserter(past_fold));
    reached = std::move(next);
  }
  std::erase_if(reached, [](const target& each) { return each.in_module == nullptr; });
  return reached;
}

std::string explain_no_match(edited_device& edited, std::vector<step> path) {
  step missing;
  std::vector<target> outers;
  while (!path.empty() && outers.empty()) {
    missing = std::move(path.back());
    path.pop_back();
    outers = select(edited, path);
  }
  if (outers.empty())
    outers.emplace_back();
  std::string known;
  std::size_t count = 0;
  for (const target& outer : outers)
    if (outer.in_module != nullptr && outer.in_field == nullptr)
      for (const fold& each : outer.folds(edited))
        if (matches(missing, each.name) || matches(missing, without_index(each.name)))
          return fmt::format("the elements of {} keep their own names, so give those, or go on to "
                             "a part that they have",
                             shown(each.name));
  for (const target& outer : outers)
    for (const target& each : step_search{edited, false}.children(outer, {choice{"*"}})) {
      const std::string_view name = each.named().name;
      const array_shape* array = each.array();
      if (array != nullptr && array->count != 0 && matches(missing, name))
        return fmt::format("a rule takes the whole array, {}", regs::name_word(name, *array));
      for (std::uint32_t i = 0; array && i < std::min(array->count, limits::named_elements); ++i)
        if (matches(missing, element_name(name, *array, i)))
          return fmt::format("{} is an element, and a rule takes the whole array, {}",
                             element_name(name, *array, i).view(), shown(name));
      if (&outer == outers.data() && ++count <= 8)
        known += (count == 1 ? "" : ", ") + shown(name);
    }
  const target& first = outers.front();
  return fmt::format("{} has no {}{}{}{}",
                     first.in_module == nullptr ? "the device" : shown(first.named().name),
                     shown(missing.front().pattern), count == 0 ? "" : "; it has ", known,
                     count > 8 ? fmt::format(" and {} more", count - 8) : "");
}

}
