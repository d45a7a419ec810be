// The rules that change which parts there are, and their names.

#include "overlay/rule.hpp"

#include <tilehal/description/join.hpp>

#include <fmt/format.h>

namespace codegen::overlay {
namespace {

/// The entry of `list` that has this name, in any letter case, or null.
template <class Item>
Item* called(edited_device& edited, std::vector<Item>& list, std::string_view name) {
  for (Item* each : edited.candidates(list, name))
    if (equal_ignoring_case(each->name, name))
      return each;
  return nullptr;
}

/// Why `part` cannot have the new name; empty if it can.
std::string obstacle_to_renaming(edited_device& edited, const target& part, const choice& given,
                                 const std::string& name) {
  const std::string_view old = part.named().name;
  const bool was_array = old.find("%s") != old.npos;
  if (name.empty() || was_array != (name.find("%s") != name.npos))
    return fmt::format("the new name of {} must have {}", old,
                       name.empty() ? "a character"
                       : was_array  ? "{} for its index"
                                    : "no index; 'fold' makes arrays");
  if (!given.suits(part.array()))
    return "'rename' keeps an array's indices; write {} for them";
  // `like` finds a module by its name, so two modules of one name could give the wrong layout.
  if (part.is_module() && name != old)
    for (const module* each : edited.candidates(edited.chip.modules, name))
      if (each->name == name)
        return fmt::format("there is a module {} already", name);
  return "";
}

}

void apply_delete(context& rule) {
  rule.read_path();
  if (!rule.finish())
    return;
  for (const target& each : rule.targets()) {
    rule.note_lost_name(each);
    if (each.is_register())
      rule.edited.redirect_twins(each.siblings(rule.edited), *each.in_member, "");
    if (each.is_module())
      rule.edited.remove(*each.in_module);
    else
      edited_device::remove(each.named());
  }
}

void apply_rename(context& rule) {
  rule.read_path();
  const word given = rule.words.take("the new name");
  const std::vector<step> steps = read_steps(rule.words, given);
  if (steps.size() != 1 || steps[0].size() != 1)
    rule.words.error("the new name is one name, without the path before it");
  if (!rule.finish())
    return;
  for (const target& each : rule.targets(true)) {
    const std::optional<std::string> name = rule.fill_stars(steps[0][0].pattern, each);
    if (!name)
      return;
    if (const auto why = obstacle_to_renaming(rule.edited, each, steps[0][0], *name); !why.empty())
      return rule.refuse("overlay-misfit", why);
    const std::string_view kept = rule.chip.texts.keep(*name);
    rule.note_lost_name(each);
    if (each.is_register())
      rule.edited.redirect_twins(each.siblings(rule.edited), *each.in_member, kept);
    if (each.is_module())
      rule.edited.rename(*each.in_module, kept);
    else if (each.is_member())
      rule.edited.rename(each.siblings(rule.edited), *each.in_member, kept);
    else
      each.named().name = kept;
  }
}

/// `join PATH HIGH into NAME`. The path names the low register, and HIGH lies beside it.
void apply_join(context& rule) {
  rule.read_path();
  const join_request asked = read_join(rule.words);
  if (!rule.finish())
    return;
  const std::vector<target> lows = rule.targets(true);
  for (const target& each : lows)
    if (!each.is_member())
      return rule.refuse("overlay-misfit", fmt::format("{} is not a register", each.named().name));
  rule.warn_of_unused_identifier(asked.whole.identifier, lows);
  for (const target& each : lows) {
    if (edited_device::is_removed(*each.in_member)) // it was the high half of an earlier match
      continue;
    const auto high_name = rule.fill_stars(asked.high, each);
    const auto name = high_name ? rule.fill_stars(asked.whole.name, each) : std::nullopt;
    if (!high_name || !name)
      return;
    member& low = *each.in_member;
    std::vector<member>& siblings = each.siblings(rule.edited);
    member* const high = called(rule.edited, siblings, *high_name);
    if (high == nullptr)
      return rule.refuse("overlay-no-match", fmt::format("there is no {} beside {}",
                                                         shown(*high_name), shown(low.name)));
    for (member* half : {&low, high})
      std::erase_if(half->fields, edited_device::is_removed);
    if (const text why = obstacle_to_joining(low, *high, *name);
        !why.view().empty() || name->empty())
      return rule.refuse("overlay-join",
                         fmt::format("cannot join {} and {}: {}", shown(low.name),
                                     shown(high->name),
                                     name->empty() ? "the new name is empty" : why.view()));
    item named = asked.whole;
    named.name = rule.chip.texts.keep(*name);
    named.identifier = each.takes_identifier() ? named.identifier : "";
    rule.note_lost_name(each);
    rule.note_lost_name({.in_module = each.in_module, .in_member = high, .cluster = each.cluster});
    rule.edited.twins.before_join(siblings, low, *high, named);
    low = joined(low, *high, named, rule.chip.texts);
    low.counter = low.counter || asked.counter;
    rule.edited.rename(siblings, low, named.name);
    edited_device::remove(*high);
  }
}

/// `family NAME MODULES`.
void apply_family(context& rule) {
  family added;
  read_name(rule.words, added);
  rule.read_path(rule.words.take("its modules, such as GPIO?,"));
  if (rule.path().size() != 1)
    rule.words.error("a family's members are modules, so its path has no dot");
  read_options(rule.words, added, "a family", [] { return false; });
  if (!rule.finish())
    return;
  for (const target& each : rule.targets())
    if (each.is_module())
      added.modules.push_back(each.in_module->name);
  const std::string_view name = added.identifier.empty() ? added.name : added.identifier;
  if (const module* other = called(rule.edited, rule.chip.modules, name);
      other != nullptr && other->identifier.empty())
    return rule.refuse("overlay-misfit",
                       fmt::format("a family needs a name of its own, but {} is a module", name));
  rule.chip.families.push_back(std::move(added));
}

}
