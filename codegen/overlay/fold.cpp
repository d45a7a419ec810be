// The `fold` rule, which makes arrays. Elements that are alike are replaced by their array.
// Elements that differ stay, and their parent records the fold. `add_shared_parts` later makes an
// array of what they share.

#include "overlay/alike.hpp"
#include "overlay/rule.hpp"
#include "support/wildcard.hpp"

#include <tilehal/description/sharing/cluster_elements.hpp>
#include <tilehal/description/sharing/plain_fold.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <unordered_set>

namespace codegen::overlay {
namespace {

/// A copy of `part` without the parts below it that are deleted.
template <std::derived_from<item> Item> Item living_copy(Item part) {
  edited_device::sweep_within(part);
  return part;
}

/// Folds the parts of one module, cluster or register, by a name such as "DMA_BD{0..15}_*".
template <std::derived_from<item> Item> class plain_folder {
public:
  plain_folder(context& rule, const fold& asked, const target& holder, std::vector<Item>& items)
      : rule_{rule}, asked_{asked}, holder_{holder}, items_{items} {}

  /// Folds every array that the name matches. Returns false if it finds no first element.
  bool fold_all() {
    const std::vector<Item*> firsts = named(element_name(asked_.name, asked_.array, 0));
    bool met = false;
    // MODER10 is the first element of "MODER1{0..15}" only if it is not element 10 of another
    // array.
    for (const bool may_split_number : {false, true}) {
      const bool optional = met;
      for (Item* first : firsts)
        if (const auto name = array_name(first->name, may_split_number);
            name && first->array.count == 0 && !taken_.contains(first)) {
          met = true;
          fold_from(*first, *name, optional);
        }
    }
    return met;
  }

private:
  std::vector<Item*> named(std::string_view pattern) {
    std::vector<Item*> found;
    if constexpr (std::same_as<Item, member>)
      found = rule_.edited.candidates(items_, pattern);
    else
      for (Item& each : items_)
        found.push_back(&each);
    std::erase_if(found, [&](const Item* each) {
      return edited_device::is_removed(*each) || !matches_wildcard(pattern, each->name);
    });
    return found;
  }

  /// The name of the array whose first element is called `name`, if that fits the pattern.
  [[nodiscard]] std::optional<std::string> array_name(std::string_view name,
                                                      bool may_split_number) const {
    const std::size_t mark = asked_.name.find("%s");
    const text label = element_name("%s", asked_.array, 0);
    const std::size_t size = label.view().size();
    for (std::size_t at = 0; at + size <= name.size(); ++at)
      if (name.substr(at, size) == label.view() &&
          (may_split_number ||
           (!detail::splits_number(name, at) && !detail::splits_number(name, at + size))) &&
          matches_wildcard(asked_.name.substr(0, mark), name.substr(0, at)) &&
          matches_wildcard(asked_.name.substr(mark + 2), name.substr(at + size)))
        return fmt::format("{}%s{}", name.substr(0, at), name.substr(at + size));
    return std::nullopt;
  }

  /// With `optional`, an array that lacks an element is passed over.
  void fold_from(Item& first, const std::string& name, bool optional) {
    fold asked = asked_;
    asked.name = rule_.chip.texts.keep(name);
    std::vector<Item*> elements{&first};
    std::vector<Item> copies{living_copy(first)};
    for (std::uint32_t i = 1; i < asked.array.count && elements.size() == i; ++i) {
      const text wanted = element_name(name, asked.array, i);
      for (Item* each : named(wanted))
        if (elements.size() == i && each->name == wanted.view() && each->array.count == 0) {
          elements.push_back(each);
          copies.push_back(living_copy(*each));
        }
    }
    if (optional && elements.size() != asked.array.count)
      return;
    taken_.insert(elements.begin(), elements.end());
    detail::plain_fold builder{rule_.chip, asked, holder_.named().name, rule_.found()};
    if (builder.elements(copies, detail::lookup_of(copies)).empty())
      return;
    if (!merge_if_alike(first, std::move(copies), asked, rule_.chip.texts))
      return holder_.folds(rule_.edited).push_back(std::move(asked));
    for (Item* each : elements)
      rule_.note_lost_name(below(holder_, *each));
    for (std::size_t i = 1; i < elements.size(); ++i)
      edited_device::remove(*elements[i]);
    first.array = builder.shape();
    first.summary = asked.summary.empty() ? first.summary : asked.summary;
    first.identifier = asked.identifier.empty() ? first.identifier : asked.identifier;
    first.omitted = first.omitted || asked.omitted;
    if constexpr (std::same_as<Item, member>)
      rule_.edited.rename(items_, first, asked.name);
    else
      first.name = asked.name;
  }

  context& rule_;
  const fold& asked_;
  const target& holder_;
  std::vector<Item>& items_;
  std::unordered_set<const Item*> taken_;
};

/// Records a fold into clusters. Returns false if `holder` has no member for its first element.
bool fold_clusters(context& rule, const fold& asked, const target& holder) {
  if (holder.is_register())
    return false;
  const text first = element_name(asked.pattern, asked.array, 0);
  for (const std::string_view pattern : {first.view(), asked.pattern})
    for (const member* each : rule.edited.candidates(holder.members(rule.edited), pattern))
      if (detail::star_in(pattern, each->name)) {
        holder.folds(rule.edited).push_back(asked);
        return true;
      }
  return false;
}

/// The name of the array of registers for a run that has the register `part`. If the rule's path
/// goes through a fold into clusters, each element has a run of its own, which is named so that the
/// fold gathers it: MODE in P{A,B}_* is PA_MODE or PB_MODE.
std::string run_name(const fold& asked, const target& part) {
  std::string name = part.own_name(asked.register_name);
  if (part.element && part.element->after_has_own_index)
    name.resize(name.size() - detail::trailing_index(name).size());
  return name;
}

/// Records a field array that runs through `registers`, in each module or cluster that holds some
/// of them.
void fold_runs(context& rule, const fold& asked, const std::vector<target>& registers) {
  rule.warn_of_unused_identifier(asked.identifier, registers);
  std::map<std::pair<const void*, std::string>, std::size_t> position_of_run;
  for (const target& each : registers) {
    if (!each.is_register())
      return rule.refuse("overlay-misfit",
                         fmt::format("{} is not a register; this path names registers and then "
                                     "their fields, as in GPIOA.AFRL|AFRH.*",
                                     each.named().name));
    std::vector<fold>& folds = each.holder().folds(rule.edited);
    const std::string name = run_name(asked, each);
    if (name.find("%s") != name.npos)
      return rule.refuse("overlay-misfit",
                         fmt::format("{} is an array across the elements of the fold, so no field "
                                     "array within one element can run through it",
                                     shown(each.in_member->name)));
    const auto [run, is_new] = position_of_run.try_emplace({&folds, name}, folds.size());
    if (is_new) {
      fold& added = folds.emplace_back(asked);
      added.register_name = rule.chip.texts.keep(name);
      added.identifier = each.takes_identifier() ? added.identifier : "";
    }
    folds[run->second].registers.push_back(each.in_member->name);
  }
}

}

void apply_fold(context& rule) {
  line_words& words = rule.words;
  const word path = words.take("a path such as DMA.CH{0..7}_CTRL");
  const std::string_view last = split_outside_braces(path.raw, '.').back();
  const fold asked = read_fold(words, {last, path.quoted, path.column});
  if (last.size() == path.raw.size())
    words.error("'fold' needs a path, which starts with a module");
  else
    rule.read_path(
        {path.raw.substr(0, path.raw.size() - last.size() - 1), path.quoted, path.column});
  if (!rule.finish())
    return;

  const std::vector<target> holders = rule.targets();
  if (asked.makes == fold::kind::run)
    return fold_runs(rule, asked, holders);
  if (rule.path().size() == 1) // it names modules, but changes their registers
    rule.note_sharing(holders);
  bool met = holders.empty();
  std::unordered_set<const void*> done;
  for (const target& each : holders) {
    if (each.in_field != nullptr || edited_device::is_removed(each.named()) ||
        !done.insert(&each.folds(rule.edited)).second)
      continue;
    met = (asked.makes == fold::kind::clusters ? fold_clusters(rule, asked, each)
           : each.is_register()
               ? plain_folder{rule, asked, each, each.in_member->fields}.fold_all()
               : plain_folder{rule, asked, each, each.members(rule.edited)}.fold_all()) ||
          met;
  }
  const std::string_view names = asked.pattern.empty() ? asked.name : asked.pattern;
  if (!met)
    rule.refuse("overlay-no-match", fmt::format("{} matches nothing: {} has no {}", path.raw,
                                                holders.front().named().name,
                                                element_name(names, asked.array, 0).view()));
}

}
