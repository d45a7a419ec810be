// The rules that change which parts there are, and their names.

#include "overlay/rule.hpp"

#include <tilehal/description/merge.hpp>
#include <tilehal/description/names.hpp>
#include <tilehal/description/regs/options.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace codegen::overlay {
namespace {

using doomed_parts = std::unordered_set<const item*>;

/// Removes the `doomed` among `items` and below them. The innermost go first, while the addresses
/// of the outer ones still hold.
template <std::derived_from<item> Item>
void erase_parts(std::vector<Item>& items, const doomed_parts& doomed) {
  std::vector<Item> kept;
  for (Item& each : items) {
    if constexpr (requires { each.members; })
      erase_parts(each.members, doomed);
    if constexpr (requires { each.fields; })
      erase_parts(each.fields, doomed);
    if constexpr (requires { each.enumerators; })
      erase_parts(each.enumerators, doomed);
  }
  if (std::ranges::none_of(items, [&](const Item& each) { return doomed.contains(&each); }))
    return;
  for (Item& each : items)
    if (!doomed.contains(&each))
      kept.push_back(std::move(each));
  items = std::move(kept);
}

/// The first module that stays, of those that are like `leaving`, inherits its registers.
void hand_over_layout(device& chip, module& leaving, const doomed_parts& doomed) {
  module* heir = nullptr;
  for (module& each : chip.modules) {
    if (each.like != leaving.name || doomed.contains(&each))
      continue;
    each.like = heir != nullptr ? heir->name : leaving.like;
    if (heir == nullptr)
      (heir = &each)->members = std::move(leaving.members);
  }
}

std::uint64_t position_of(const member& each) { return each.offset; }
std::uint64_t position_of(const field& each) { return each.lsb; }
void move_to(member& each, const member& other) { each.offset = other.offset; }
void move_to(field& each, const field& other) { each.lsb = other.lsb; }

/// Folds lists of registers, clusters or fields by a name such as "DMA_BD{0..15}_*".
class folder {
public:
  folder(context& rule, std::string_view pattern, const array_shape& shape)
      : rule_{rule}, pattern_{pattern}, shape_{shape} {}

  bool met = false; ///< some list had the first element

  template <std::derived_from<item> Item> void fold(std::vector<Item>& items) {
    std::unordered_map<std::string_view, Item*> by_name;
    for (Item& each : items)
      if (each.array.count == 0)
        by_name.emplace(each.name, &each);
    for (Item& each : items)
      if (const auto name = array_name(each.name);
          name && each.array.count == 0 && !doomed.contains(&each)) {
        met = true;
        fold_from(each, *name, by_name);
      }
  }

  doomed_parts doomed;

private:
  /// The name of the array whose first element is called `name`, if that fits the pattern.
  [[nodiscard]] std::optional<std::string> array_name(std::string_view name) const {
    const std::size_t mark = pattern_.find("%s");
    const text label = element_name("%s", shape_, 0);
    const std::size_t size = label.view().size();
    for (std::size_t at = 0; at + size <= name.size(); ++at)
      if (name.substr(at, size) == label.view() &&
          match(pattern_.substr(0, mark), name.substr(0, at)) &&
          match(pattern_.substr(mark + 2), name.substr(at + size)))
        return fmt::format("{}%s{}", name.substr(0, at), name.substr(at + size));
    return std::nullopt;
  }

  template <class Item>
  void fold_from(Item& first, const std::string& name,
                 const std::unordered_map<std::string_view, Item*>& by_name) {
    array_shape shape = shape_;
    const auto refuse = [&](std::string_view element, std::string_view cause) {
      rule_.refuse("overlay-fold",
                   fmt::format("cannot fold {} with {}: {}", element, first.name, cause));
    };
    doomed_parts elements;
    for (std::uint32_t i = 1; i < shape.count; ++i) {
      const text wanted = element_name(name, shape, i);
      const auto entry = by_name.find(wanted);
      if (entry == by_name.end() || doomed.contains(entry->second))
        return refuse(wanted, "it is not there");
      Item element = *entry->second;
      const std::uint64_t distance = position_of(element) - position_of(first);
      shape.stride = i == 1 ? distance : shape.stride;
      if (position_of(element) <= position_of(first) || distance != i * shape.stride)
        return refuse(wanted, "the elements do not rise in even steps");
      element.name = first.name;
      move_to(element, first);
      if (!same_facts(std::move(element), first))
        return refuse(wanted, "they differ in their fields, bits, access or reset value");
      elements.insert(entry->second);
    }
    doomed.merge(elements);
    first.name = rule_.chip.texts.keep(name);
    first.array = std::move(shape);
  }

  context& rule_;
  std::string_view pattern_;
  const array_shape& shape_;
};

}

void apply_delete(context& rule) {
  rule.read_path();
  if (!rule.finish())
    return;
  const std::vector<target> parts = rule.targets();
  doomed_parts doomed;
  for (const target& each : parts)
    doomed.insert(&each.named());
  for (const target& each : parts)
    if (each.is_module())
      hand_over_layout(rule.chip, *each.in_module, doomed);
  erase_parts(rule.chip.modules, doomed);
}

void apply_rename(context& rule) {
  rule.read_path();
  const word given = rule.words.take("the new name");
  const std::vector<step> steps = read_steps(rule.words, given);
  if (steps.size() != 1 || steps[0].size() != 1)
    rule.words.error("the new name is one name, without the path before it");
  if (!rule.finish())
    return;
  for (const target& each : rule.targets()) {
    item& named = each.named();
    std::optional<std::vector<std::string_view>> stars;
    for (auto choice = rule.path().back().begin(); !stars; ++choice)
      stars = match(choice->pattern, named.name);
    std::string name;
    std::size_t used = 0;
    for (const char letter : steps[0][0].pattern)
      if (letter != '*')
        name += letter;
      else if (used < stars->size())
        name += (*stars)[used++];
      else
        return rule.refuse("overlay-misfit", "the new name has more * than the old one");
    const bool was_array = named.name.find("%s") != named.name.npos;
    if (name.empty() || was_array != (name.find("%s") != name.npos))
      return rule.refuse("overlay-misfit",
                         fmt::format("the new name of {} must have {}", named.name,
                                     name.empty() ? "a character"
                                     : was_array  ? "{} for its index"
                                                  : "no index; 'fold' makes arrays"));
    if (!steps[0][0].suits(each.array()))
      return rule.refuse("overlay-misfit", "'rename' keeps an array's indices; write {} for them");
    // `like` finds a module by its name, so a second of that name could lend the wrong layout.
    if (each.is_module() && name != named.name && find_named(rule.chip.modules, name) != nullptr)
      return rule.refuse("overlay-misfit", fmt::format("there is a module {} already", name));
    const std::string_view kept = rule.chip.texts.keep(name);
    if (each.is_module())
      for (module& other : rule.chip.modules)
        other.like = other.like == named.name ? kept : other.like;
    named.name = kept;
  }
}

void apply_fold(context& rule) {
  line_words& words = rule.words;
  const word path = words.take("a path such as DMA.CH{0..7}_CTRL");
  const std::string_view last = split_outside_braces(path.raw, '.').back();
  item pattern;
  array_shape shape;
  spell_name(words, {last, path.quoted, path.column}, pattern, &shape);
  if (last.size() == path.raw.size() || shape.count < 2 || shape.count > limits::array_elements)
    words.error("'fold' needs a path that ends in a name with {0..7} or {A,B}, for 2 to ",
                limits::array_elements, " elements");
  else
    rule.read_path(
        {path.raw.substr(0, path.raw.size() - last.size() - 1), path.quoted, path.column});
  if (!rule.finish())
    return;

  folder folding{rule, pattern.name, shape};
  const std::vector<target> holders = rule.targets();
  if (rule.path().size() == 1) // it names modules, but changes their registers
    rule.note_sharing(holders);
  std::unordered_set<const void*> layouts;
  for (const target& each : holders)
    if (each.is_register())
      folding.fold(each.in_member->fields);
    else if (each.in_field == nullptr && layouts.insert(&each.members(rule.chip)).second)
      folding.fold(each.members(rule.chip));
  if (!holders.empty() && !folding.met)
    rule.refuse("overlay-no-match", fmt::format("{} matches nothing: {} has no {}", path.raw,
                                                holders.front().named().name,
                                                element_name(pattern.name, shape, 0).view()));
  erase_parts(rule.chip.modules, folding.doomed);
}

}
