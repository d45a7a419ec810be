#include "svd/derivation.hpp"

#include "svd/number.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace codegen::svd {
namespace {

/// `name` without an array's mark, as references often spell it.
std::string_view stem(std::string_view name) {
  return name.substr(0, name.size() - (name.ends_with("[%s]") ? 4 : name.ends_with("%s") ? 2 : 0));
}

/// Whether `name` could be one element of `array`.
bool is_element_of(const element& array, std::string_view name) {
  const std::string_view pattern = array.name(), labels = array.content(tag::dim_index);
  const std::size_t mark = pattern.find("%s");
  const bool bare = pattern.ends_with("[%s]") && !name.ends_with(']');
  const std::string_view before = bare ? stem(pattern) : pattern.substr(0, mark);
  const std::string_view after = bare ? "" : pattern.substr(mark + 2);
  if (name.size() <= before.size() + after.size() || !name.starts_with(before) ||
      !name.ends_with(after))
    return false;
  const std::string_view label =
      name.substr(before.size(), name.size() - before.size() - after.size());
  return label.find_first_not_of("0123456789") == label.npos || labels.find(label) != labels.npos ||
         (label.size() == 1 && labels.find('-') != labels.npos);
}

std::optional<std::uint64_t> offset_of(const element& placed) {
  const auto parsed = parse_number(placed.content(tag::address_offset));
  return parsed ? parsed->narrow() : std::nullopt;
}

/// A set of values may carry the name of the one that it copies; any other part would be its own
/// base.
bool names_itself(const element& heir) {
  return heir.kind != part::value_set &&
         (heir.derived_from == heir.name() || heir.derived_from == path_of(heir).view());
}

/// Whether `heir`, as the file states it, takes over `given` from its base.
bool inherits(const element& heir, const element& base, const property& given) {
  if (heir.find(given.which) != nullptr ||
      (given.which >= tag::bit_offset && given.which <= tag::bit_range))
    return false;
  if (is_constraint(given))
    return std::ranges::none_of(heir.properties, is_constraint);
  if (given.which == tag::alternate)
    return heir.kind != part::peripheral;
  if (given.which < tag::dim || given.which > tag::dim_index)
    return true;
  if (heir.find(tag::dim) != nullptr)
    return given.which != tag::dim_index || heir.content(tag::dim) == base.content(tag::dim);
  return heir.name().empty() || heir.name().find("%s") != std::string_view::npos;
}

void require_short_chain(const element& heir, std::size_t links) {
  if (links > limits::derivation_depth)
    refuse_past_limit(heir, limits::derivation_depth, "links in a chain of derivedFrom");
}

class resolver {
public:
  resolver(copy_budget& budget, defect_log& log) : budget_{budget}, log_{log} {}

  void resolve(element& heir) {
    if (heir.derived_from.empty() || heir.base != nullptr || heir.orphan)
      return;
    if (std::ranges::find(open_, &heir) != open_.end())
      refuse_cycle(heir);
    open_.push_back(&heir);
    require_short_chain(heir, open_.size());

    if (element* base = find_base(heir)) {
      resolve(*base);
      inherit(heir, *base);
    } else if (names_itself(heir)) {
      refuse_cycle(heir);
    } else {
      heir.orphan = true;
    }
    if (heir.orphan)
      log_.warn("derived-from-unknown", heir,
                text{"derivedFrom '", heir.derived_from, "' leads to nothing; ",
                     heir.kind == part::value_set ? "its values are" : "the part is", " left out"});
    open_.pop_back();
  }

private:
  using index = std::unordered_map<std::string_view, std::vector<element*>>;

  [[noreturn]] void refuse_cycle(const element& start) const {
    text chain{"derivedFrom goes round in a cycle: "};
    for (auto each = std::ranges::find(open_, &start); each != open_.end(); ++each)
      chain << path_of(**each) << " -> ";
    refuse("derived-from-cycle", start.where, chain << path_of(start));
  }

  /// Looks in the nearest scope first, so that a full path is tried last.
  element* find_base(const element& heir) {
    for (element* scope = heir.parent; scope != nullptr; scope = scope->parent)
      if (element* base = follow(*scope, heir.derived_from, heir))
        return base;
    // A set of values is qualified only as far as it takes to be unique, so it may lie anywhere.
    const auto [first, rest] = split(heir.derived_from);
    for (element* scope = heir.parent; scope != nullptr && heir.kind == part::value_set;
         scope = scope->parent)
      for (element* start : descendants(*scope)[first])
        if (element* base = arrive(*start, rest, heir))
          return base;
    return nullptr;
  }

  static std::pair<std::string_view, std::string_view> split(std::string_view path) {
    const std::size_t dot = path.find('.');
    return {path.substr(0, dot), dot == path.npos ? std::string_view{} : path.substr(dot + 1)};
  }

  element* follow(element& scope, std::string_view path, const element& heir) {
    if (&scope == &heir)
      return nullptr;
    resolve(scope);
    const auto [first, rest] = split(path);
    index& names = children(scope);
    if (const auto named = names.find(first); named != names.end())
      for (element* child : named->second)
        if (element* base = arrive(*child, rest, heir))
          return base;
    for (element* array : names["%s"]) {
      budget_.spend_step(heir);
      if (stem(array->name()) == first || is_element_of(*array, first))
        if (element* base = arrive(*array, rest, heir))
          return base;
    }
    return nullptr;
  }

  element* arrive(element& reached, std::string_view rest, const element& heir) {
    budget_.spend_step(heir);
    if (!rest.empty())
      return follow(reached, rest, heir);
    return reached.kind == heir.kind && &reached != &heir ? &reached : nullptr;
  }

  /// The children of `scope` by name, and every array among them under "%s" too.
  index& children(const element& scope) {
    const auto [entry, fresh] = children_.try_emplace(&scope);
    for (std::size_t i = 0; fresh && i < scope.children.size(); ++i) {
      element* child = scope.children[i];
      entry->second[child->name()].push_back(child);
      if (child->name().find("%s") != std::string_view::npos)
        entry->second["%s"].push_back(child);
    }
    return entry->second;
  }

  index& descendants(const element& scope) {
    const auto [entry, fresh] = descendants_.try_emplace(&scope);
    if (fresh)
      add_descendants(scope, entry->second);
    return entry->second;
  }

  static void add_descendants(const element& scope, index& names) {
    for (element* child : scope.children) {
      if (child->parent == &scope && child->kind != part::value) {
        names[child->name()].push_back(child);
        add_descendants(*child, names);
      }
    }
  }

  void inherit(element& heir, const element& base) {
    heir.base = &base;
    heir.generation = base.generation + 1;
    require_short_chain(heir, heir.generation);
    heir.orphan = base.orphan;
    std::vector<property> inherited;
    for (const property& given : base.properties)
      if (inherits(heir, base, given))
        inherited.push_back(given);
    heir.properties.insert(heir.properties.end(), inherited.begin(), inherited.end());

    // A part's own children join its base's, in place of those with their names or offsets. A
    // field's own sets of values, which need no names, replace them all.
    std::unordered_set<std::string_view> names;
    std::unordered_set<std::optional<std::uint64_t>> offsets;
    for (const element* child : heir.children) {
      if (child->kind != part::interrupt)
        names.insert(child->name());
      if (offset_of(*child) && !child->find(tag::alternate) && !child->find(tag::alternate_group))
        offsets.insert(offset_of(*child));
    }
    if (heir.kind == part::field && !names.empty())
      return;
    budget_.spend(base.children.size(), heir);
    std::vector<element*> kept;
    for (element* child : base.children)
      if (child->kind != part::interrupt && !names.contains(child->name()) &&
          (offsets.empty() || !offsets.contains(offset_of(*child))))
        kept.push_back(child);
    heir.children.insert(heir.children.begin(), kept.begin(), kept.end());
  }

  copy_budget& budget_;
  defect_log& log_;
  std::vector<const element*> open_;
  std::unordered_map<const element*, index> children_, descendants_;
};

}

copy_budget::copy_budget(std::uint64_t file_bytes)
    : limit_{limits::derived_copies + file_bytes / limits::bytes_per_derived_copy} {}

void copy_budget::spend(std::uint64_t count, const element& culprit) {
  spent_ += count;
  if (spent_ > limit_)
    refuse_past_limit(culprit, limit_, "parts, copies included, for a file of this size");
}

void copy_budget::spend_on_tree(const element& top, std::uint32_t clusters) {
  if (top.kind == part::cluster && ++clusters > limits::cluster_depth)
    refuse_past_limit(top, limits::cluster_depth, "levels of clusters, through derivedFrom");
  // A long text counts as several parts, since every copy repeats it.
  std::uint64_t text_bytes = 0;
  for (const property& given : top.properties)
    text_bytes += given.content.size() * (given.which == tag::dim_index ? 8 : 1);
  spend(1 + text_bytes / 256, top);
  for (const element* child : top.children)
    spend_on_tree(*child, clusters);
}

void resolve_derivations(element_tree& tree, copy_budget& budget, defect_log& log) {
  resolver all{budget, log};
  for (element& each : tree)
    if (each.parent != nullptr)
      all.resolve(each);
}

}
