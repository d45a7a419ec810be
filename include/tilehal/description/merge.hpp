#pragma once

#include <tilehal/description/diagnostic.hpp>
#include <tilehal/description/model.hpp>

#include <cstddef>
#include <string_view>
#include <utility>

namespace tilehal::inline TILEHAL_ABI::description {

namespace detail::merging {

/// Keeps the longer text. Of two that are equally long it keeps the earlier in the alphabet, so
/// that the order of the inputs does not matter.
constexpr void keep_fuller(std::string_view& kept, std::string_view other) {
  if (other.size() > kept.size() || (other.size() == kept.size() && other < kept))
    kept = other;
}

// Each `agree` tells whether two parts state the same facts. Their summaries may differ, and
// `kept` gets the fuller one.
constexpr bool agree_as_items(item& kept, const item& other) {
  keep_fuller(kept.summary, other.summary);
  return kept.name == other.name && kept.identifier == other.identifier &&
         kept.omitted == other.omitted;
}

constexpr bool agree(enumerator& a, const enumerator& b) {
  return agree_as_items(a, b) && a.value == b.value && a.dont_care == b.dont_care &&
         a.is_default == b.is_default && a.usage == b.usage;
}
constexpr bool agree(interrupt& a, const interrupt& b) {
  return agree_as_items(a, b) && a.number == b.number;
}
constexpr bool agree(family& a, const family& b) {
  return agree_as_items(a, b) && a.modules == b.modules;
}
constexpr bool agree(fold& a, const fold& b) {
  return agree_as_items(a, b) && a.makes == b.makes && a.array == b.array &&
         a.pattern == b.pattern && a.registers == b.registers &&
         a.register_name == b.register_name && a.bits == b.bits;
}
constexpr bool agree(field& a, const field& b);
constexpr bool agree(member& a, const member& b);

template <std::derived_from<item> Item>
constexpr bool agree(vector<Item>& a, const vector<Item>& b) {
  bool alike = a.size() == b.size();
  for (std::size_t i = 0; alike && i != a.size(); ++i)
    alike = agree(a[i], b[i]);
  return alike;
}

constexpr bool agree(enumeration& a, const enumeration& b) {
  return agree_as_items(a, b) && agree(a.enumerators, b.enumerators);
}
constexpr bool agree(field& a, const field& b) {
  return agree_as_items(a, b) && a.lsb == b.lsb && a.bits == b.bits && a.access == b.access &&
         a.access_evidence == b.access_evidence && a.minus_one == b.minus_one && a.msb0 == b.msb0 &&
         a.is_signed == b.is_signed && a.alternate == b.alternate && a.locked == b.locked &&
         a.limit == b.limit && a.minimum == b.minimum && a.maximum == b.maximum &&
         a.array == b.array && a.shared_enum == b.shared_enum && a.run_length == b.run_length &&
         agree(a.enumerators, b.enumerators);
}
constexpr bool agree(member& a, const member& b) {
  return agree_as_items(a, b) && a.is_cluster == b.is_cluster && a.offset == b.offset &&
         a.array == b.array && a.alternate == b.alternate && a.width == b.width &&
         a.access_width == b.access_width && a.window == b.window && a.reset == b.reset &&
         a.reset_unknown == b.reset_unknown && a.locked == b.locked &&
         (!a.fields.empty() || (a.access == b.access && a.access_evidence == b.access_evidence)) &&
         a.is_signed == b.is_signed && a.counter == b.counter && a.shadowed == b.shadowed &&
         a.acts_as == b.acts_as && a.acts_on == b.acts_on && a.high_first == b.high_first &&
         a.big_endian == b.big_endian && a.word_addressed == b.word_addressed &&
         agree(a.folds, b.folds) && agree(a.members, b.members) && agree(a.fields, b.fields);
}

constexpr std::uint64_t rank(const enumeration&) { return 0; }
constexpr std::uint64_t rank(const module&) { return 0; }
constexpr std::uint64_t rank(const family&) { return 0; }
constexpr std::uint64_t rank(const fold&) { return 0; }
constexpr std::uint64_t rank(const interrupt& each) { return each.number; }
constexpr std::uint64_t rank(const member& each) { return each.offset; }

/// Sorts by rank, then by name. It is an insertion sort, since all but the newest items are usually
/// in order.
template <std::derived_from<item> Item> constexpr void sort(vector<Item>& items) {
  const auto before = [](const Item& left, const Item& right) {
    return rank(left) != rank(right) ? rank(left) < rank(right) : left.name < right.name;
  };
  for (std::size_t next = 1; next < items.size(); ++next) {
    if (!before(items[next], items[next - 1]))
      continue;
    Item moved = std::move(items[next]);
    std::size_t slot = next;
    for (; slot != 0 && before(moved, items[slot - 1]); --slot)
      items[slot] = std::move(items[slot - 1]);
    items[slot] = std::move(moved);
  }
}

constexpr void conflict(const item& kept, const item& other, std::string_view how,
                        diagnostics& found) {
  found.push_back({severity::error, "merge-conflict", other.where,
                   text{other.name, ' ', how, ' ', kept.where.file, ':', kept.where.line}});
}

template <std::derived_from<item> Item>
constexpr void join(Item& kept, Item& other, diagnostics& found) {
  if (!agree(kept, other))
    conflict(kept, other, "is described differently at", found);
}
constexpr void join(module& kept, module& other, diagnostics& found);

/// Joins the items that both lists have, and adds the rest to `into`. It is then sorted, unless
/// both lists had the same names in the same order, or one was empty.
template <std::derived_from<item> Item>
constexpr void join_lists(vector<Item>& into, vector<Item>& from, diagnostics& found) {
  const std::size_t known = into.size();
  bool in_step = known == from.size();
  for (std::size_t i = 0; i != from.size(); ++i) {
    std::size_t match = i < known && into[i].name == from[i].name ? i : 0;
    while (match != known && into[match].name != from[i].name)
      ++match;
    in_step = in_step && match == i;
    if (match == known)
      into.push_back(std::move(from[i]));
    else
      join(into[match], from[i], found);
  }
  if (!in_step && known != 0 && !from.empty())
    sort(into);
}

constexpr void join(module& kept, module& other, diagnostics& found) {
  constexpr placement nowhere{.relative = true}; // as from a page that lists no address
  if (kept.place == nowhere) {
    kept.place = other.place;
    kept.where = other.where;
  }
  if (kept.aliases == alias_offsets{})
    kept.aliases = other.aliases;
  if (kept.place != other.place && other.place != nowhere)
    conflict(kept, other, "has another address or grid at", found);
  else if (!agree_as_items(kept, other) || kept.like != other.like ||
           kept.alternate != other.alternate ||
           (other.aliases != kept.aliases && other.aliases != alias_offsets{}))
    conflict(kept, other, "is described differently at", found);
  join_lists(kept.members, other.members, found);
  join_lists(kept.folds, other.folds, found);
  join_lists(kept.interrupts, other.interrupts, found);
}

}

/// Whether two registers, clusters or fields are the same, apart from their summaries.
template <std::derived_from<item> Item> constexpr bool same_facts(Item one, const Item& other) {
  return detail::merging::agree(one, other);
}

/// Adds `from` to `into`. Modules of one name become one module. The result is the same whatever
/// the order of the inputs, and a part that is the same in both is kept once. A part that differs
/// between them adds an error to `found`.
constexpr void merge(device& into, device from, diagnostics& found) {
  if (!from.name.empty() && (into.name.empty() || from.name < into.name))
    static_cast<item&>(into) = from;
  else if (from.name == into.name)
    detail::merging::keep_fuller(into.summary, from.summary);
  into.texts.absorb(std::move(from.texts));
  detail::merging::join_lists(into.enumerations, from.enumerations, found);
  detail::merging::join_lists(into.modules, from.modules, found);
  detail::merging::join_lists(into.families, from.families, found);
}

}
