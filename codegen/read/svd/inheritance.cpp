#include "read/svd/inheritance.hpp"

#include <algorithm>
#include <set>

namespace codegen::svd {
namespace {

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

/// The nearest statement of `which` in `start` or a part around it, or null.
const property* in_force(const element* start, tag which) {
  for (; start != nullptr; start = start->parent)
    if (const property* given = start->find(which))
      return given;
  return nullptr;
}

}

void inherit(element& heir, const element& base, copy_budget& budget) {
  heir.base = &base;
  heir.generation = base.generation + 1;
  heir.orphan = base.orphan;
  std::vector<property> inherited;
  for (const property& given : base.properties)
    if (inherits(heir, base, given))
      inherited.push_back(given);
  for (const property& given : inherited)
    heir.add(given);
  // A derived part takes its defaults from where it lies. If nothing there gives one, what holds
  // for its base is nearer the truth than the standard's fallback of 32 bits and read-write.
  if (heir.kind == part::reg || heir.kind == part::cluster)
    for (const tag which : {tag::size, tag::access})
      if (const property* given = in_force(&base, which); given && !in_force(&heir, which))
        heir.add(*given);

  // A part's own children join its base's, and replace those with the same name and alternate
  // group. A field's own sets of values, which need no names, replace them all.
  const auto key_of = [](const element* child) {
    return std::pair{child->name(), child->content(tag::alternate_group)};
  };
  std::set<std::pair<std::string_view, std::string_view>> names;
  for (const element* child : heir.children)
    if (child->kind != part::interrupt)
      names.insert(key_of(child));
  const auto is_replaced = [&](const element* child) {
    return names.contains(key_of(child)) || names.contains({child->name(), ""});
  };
  if (heir.kind == part::field && !names.empty())
    return;
  budget.spend(base.children.size(), heir);
  std::vector<element*> kept;
  for (element* child : base.children)
    if (child->kind != part::interrupt && !is_replaced(child))
      kept.push_back(child);
  heir.children.insert(heir.children.begin(), kept.begin(), kept.end());
}

}
