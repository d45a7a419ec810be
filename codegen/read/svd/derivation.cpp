#include "read/svd/derivation.hpp"

#include "read/svd/inheritance.hpp"

#include <tilehal/description/limits.hpp>

#include <algorithm>
#include <unordered_map>

namespace codegen::svd {
namespace {

/// `name` without a final "%s" or "[%s]". A `derivedFrom` often names an array this way.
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

/// Whether `heir` is derived from itself. A set of values may have the name of the one that it
/// copies, so that does not count.
bool names_itself(const element& heir) {
  return heir.kind != part::value_set &&
         (heir.derived_from == heir.name() || heir.derived_from == path_of(heir).view());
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
      require_short_chain(heir, base->generation + 1);
      inherit(heir, *base, budget_);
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
    // A path to `<enumeratedValues>` may leave out its start, so the base may lie anywhere.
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

  copy_budget& budget_;
  defect_log& log_;
  std::vector<const element*> open_;
  std::unordered_map<const element*, index> children_, descendants_;
};

}

void resolve_derivations(element_tree& tree, copy_budget& budget, defect_log& log) {
  resolver all{budget, log};
  for (element& each : tree)
    if (each.parent != nullptr)
      all.resolve(each);
}

}
