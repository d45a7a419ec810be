#include "overlay/path.hpp"

#include "write/regs/words.hpp"

#include <tilehal/description/limits.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/options.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

namespace codegen::overlay {
namespace {

bool matches(const step& choices, std::string_view name) {
  return std::ranges::any_of(
      choices, [&](const choice& each) { return match(each.pattern, name).has_value(); });
}

bool matches(const step& choices, const target& part) {
  return std::ranges::any_of(choices, [&](const choice& each) {
    return match(each.pattern, part.named().name) && each.suits(part.array());
  });
}

bool is_any_depth(const step& choices) { return choices.size() == 1 && choices[0].pattern == "**"; }

/// The parts one level below `outer`; the modules if it is empty.
std::vector<target> children(device& chip, const target& outer) {
  std::vector<target> below;
  if (outer.in_module == nullptr) {
    for (module& each : chip.modules)
      below.push_back({&each});
  } else if (outer.is_field()) {
    for (enumerator& each : outer.in_field->enumerators)
      below.push_back({outer.in_module, outer.in_member, outer.in_field, &each});
  } else if (outer.is_register()) {
    for (field& each : outer.in_member->fields)
      below.push_back({outer.in_module, outer.in_member, &each});
  } else if (outer.in_field == nullptr) {
    for (member& each : outer.members(chip))
      below.push_back(
          {.in_module = outer.in_module, .in_member = &each, .cluster = outer.in_member});
  }
  return below;
}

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

std::string shown(std::string_view name) {
  std::string result{name};
  if (const std::size_t mark = result.find("%s"); mark != result.npos)
    result.replace(mark, 2, "{}");
  return result;
}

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

std::vector<member>& target::members(device& chip) const {
  if (in_member != nullptr)
    return in_member->members;
  return chip.modules[static_cast<std::size_t>(&layout_of(chip, *in_module) - chip.modules.data())]
      .members;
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

std::optional<std::vector<std::string_view>> match(std::string_view pattern,
                                                   std::string_view name) {
  // Only the latest `*` ever needs to take more, which keeps this from being exponential.
  std::vector<std::string_view> stars;
  std::size_t p = 0, n = 0, after_star = 0, star_start = 0;
  while (n != name.size() || p != pattern.size()) {
    if (p != pattern.size() && pattern[p] == '*') {
      after_star = ++p;
      stars.push_back(name.substr(star_start = n, 0));
    } else if (p != pattern.size() && n != name.size() &&
               (pattern[p] == '?' ||
                equal_ignoring_case(pattern.substr(p, 1), name.substr(n, 1)))) {
      ++p;
      ++n;
    } else if (!stars.empty() && star_start + stars.back().size() != name.size()) {
      stars.back() = name.substr(star_start, stars.back().size() + 1);
      p = after_star;
      n = star_start + stars.back().size();
    } else {
      return std::nullopt;
    }
  }
  return stars;
}

std::vector<target> select(device& chip, const std::vector<step>& path) {
  std::vector<target> reached{target{}};
  for (const step& choices : path) {
    const bool any_depth = is_any_depth(choices);
    std::vector<target> next = any_depth ? reached : std::vector<target>{};
    std::unordered_set<const item*> seen; // modules that share a layout lead to the same parts
    for (const target& each : next)
      seen.insert(each.in_module == nullptr ? nullptr : &each.named());
    const std::vector<target>& outers = any_depth ? next : reached;
    for (std::size_t done = 0; done != outers.size();) // `next` grows meanwhile
      for (const target& each : children(chip, outers[done++]))
        if (matches(choices, each) && seen.insert(&each.named()).second)
          next.push_back(each);
    reached = std::move(next);
  }
  std::erase_if(reached, [](const target& each) { return each.in_module == nullptr; });
  return reached;
}

std::string explain_no_match(device& chip, std::vector<step> path) {
  step missing;
  std::vector<target> outers;
  while (!path.empty() && outers.empty()) {
    missing = std::move(path.back());
    path.pop_back();
    outers = select(chip, path);
  }
  if (outers.empty())
    outers.emplace_back();
  std::string known;
  std::size_t count = 0;
  for (const target& outer : outers)
    for (const target& each : children(chip, outer)) {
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
