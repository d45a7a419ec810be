#include "read/svd/inheritance.hpp"

#include "read/svd/number.hpp"

#include <algorithm>
#include <unordered_set>

namespace codegen::svd {
namespace {

std::optional<std::uint64_t> offset_of(const element& placed) {
  const auto parsed = parse_number(placed.content(tag::address_offset));
  return parsed ? parsed->narrow() : std::nullopt;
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

}

void inherit(element& heir, const element& base, copy_budget& budget) {
  heir.base = &base;
  heir.generation = base.generation + 1;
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
  budget.spend(base.children.size(), heir);
  std::vector<element*> kept;
  for (element* child : base.children)
    if (child->kind != part::interrupt && !names.contains(child->name()) &&
        (offsets.empty() || !offsets.contains(offset_of(*child))))
      kept.push_back(child);
  heir.children.insert(heir.children.begin(), kept.begin(), kept.end());
}

}
