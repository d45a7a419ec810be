#pragma once

#include <tilehal/description/edit_distance.hpp>
#include <tilehal/description/near_tiles.hpp>
#include <tilehal/description/tables/layout.hpp>

#include <cstddef>
#include <cstdint>
#include <string_view>

// Gives `node_spec::mode` its value. A mode is a hash of its register's name, so that it differs
// from the modes in another description too, which one mock may hold as well.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Finds the registers that share an address, and numbers them. A row of a family or a folded array
/// stands for several registers, so it and all of those get one number.
class mode_numbering {
public:
  /// `layouts` has the modules' layouts, and then the families'.
  constexpr explicit mode_numbering(const vector<layout_tables*>& layouts) {
    for (layout_tables* each : layouts) {
      layouts_.push_back({each, static_cast<std::uint32_t>(leaders_.size())});
      for (const node_spec& node : each->nodes) {
        layouts_.back().has_alternates |= node.alternate && &node < own_end(*each);
        leaders_.push_back(static_cast<std::uint32_t>(leaders_.size()));
      }
    }
  }

  /// Records a module, which has the layout at `index`.
  constexpr void add_module(const module& instance, std::uint32_t index) {
    const layout_tables& rows = *layouts_[index].tables;
    if (rows.begin != rows.end)
      modules_.push_back({instance.place.lowest() + rows.begin,
                          instance.place.highest() + rows.end - 1, &instance, index});
  }

  /// Gives a mode to each register that shares an address. Call it after the last `add_module`.
  constexpr void mark_shared() {
    for (layout& each : layouts_)
      if (each.has_alternates)
        mark_within(each);
    sort_by_first(modules_);
    for (const span *a = modules_.data(), *end = a + modules_.size(); a != end; ++a)
      for (const span* b = a + 1; b != end && b->first <= a->last; ++b)
        if (may_share(*a, *b))
          mark_between(*a, *b);
    for (const span& each : modules_)
      if (each.instance->alternate && layouts_[each.layout_index].same_address.empty())
        mark_all(layouts_[each.layout_index]); // its counterpart is in another description
  }

  /// Joins the rows of the layout at `index` that stand for other registers to those registers,
  /// which lie in the layouts at `members`. A module's own layout is its only member.
  constexpr void join_stand_ins(std::uint32_t index, const vector<std::uint32_t>& members) {
    const layout_tables& rows = *layouts_[index].tables;
    vector<std::uint32_t> joined;
    for (const std::uint32_t member_index : members) {
      if (!layouts_[member_index].has_modes || clashes(member_index, joined))
        continue;
      joined.push_back(member_index);
      const std::uint32_t first = member_index == index ? rows.node_count : 0;
      for (const element& each : elements_of(rows, first, rows.nodes.size()))
        join(layouts_[index], each, layouts_[member_index]);
    }
  }

  /// Gives each joined row the mode that leads its group. Call it last.
  constexpr void finish() {
    for (const layout& each : layouts_)
      for (std::uint32_t row = 0; row < each.tables->nodes.size(); ++row)
        if (const std::uint32_t leader = leader_of(each.first_id + row);
            leader != each.first_id + row)
          each.tables->nodes[row].mode = mode_of(leader);
  }

private:
  /// The bytes of one element of a register, as offsets in its module.
  struct element {
    std::uint64_t first;
    std::uint64_t last;
    std::uint32_t row;

    friend constexpr bool operator<(const element& a, const element& b) {
      return a.first < b.first;
    }
  };

  struct layout {
    layout_tables* tables;
    std::uint32_t first_id; ///< the rows of all layouts are counted in one sequence of ids
    bool has_alternates = false;
    bool has_modes = false;
    vector<element> registers{};          ///< sorted; filled when they are first needed
    vector<std::uint32_t> same_address{}; ///< the layouts of the modules that it shares with
  };

  struct span {
    std::uint64_t first;
    std::uint64_t last;
    const module* instance;
    std::uint32_t layout_index;
  };

  static constexpr const node_spec* own_end(const layout_tables& rows) {
    return rows.nodes.data() + rows.node_count;
  }

  /// Adds every element of the register in `row`, which lies `offset` into each element of `outer`.
  static constexpr void expand(const layout_tables& rows, std::uint32_t row, std::uint32_t outer,
                               std::uint64_t offset, vector<element>& found) {
    if (outer == layout_tables::no_row)
      return found.push_back({offset, offset + rows.nodes[row].bytes() - 1, row});
    const node_spec& node = rows.nodes[outer];
    for (std::uint32_t i = 0; i < node.array.instances(); ++i)
      expand(rows, row, rows.clusters[outer], offset + node.offset + i * node.array.stride, found);
  }

  static constexpr vector<element> elements_of(const layout_tables& rows, std::uint32_t first,
                                               std::size_t end) {
    vector<element> found;
    for (std::uint32_t row = first; row < end; ++row)
      if (!rows.nodes[row].is_cluster())
        expand(rows, row, row, 0, found);
    return found;
  }

  static constexpr const vector<element>& registers_of(layout& owner) {
    if (owner.registers.empty()) {
      owner.registers = elements_of(*owner.tables, 0, owner.tables->node_count);
      sort_by_first(owner.registers);
    }
    return owner.registers;
  }

  static constexpr text path_of(const layout_tables& rows, std::uint32_t row) {
    text path;
    for (; row != layout_tables::no_row; row = rows.clusters[row])
      path = text{'.', rows.nodes[row].name, path};
    return path;
  }

  static constexpr void mark(layout& owner, std::uint32_t row) {
    std::uint32_t& mode = owner.tables->nodes[row].mode;
    if (mode == 0) {
      const std::uint64_t hash =
          name_hash(text{owner.tables->source->name, path_of(*owner.tables, row)});
      mode = larger(static_cast<std::uint32_t>(hash ^ hash >> 32), std::uint32_t{1});
    }
    owner.has_modes = true;
  }

  static constexpr void mark_all(layout& owner) {
    for (const element& each : registers_of(owner))
      mark(owner, each.row);
  }

  static constexpr void mark_within(layout& owner) {
    const element* furthest = nullptr;
    for (const element& each : registers_of(owner)) {
      if (furthest != nullptr && each.first <= furthest->last) {
        mark(owner, each.row);
        mark(owner, furthest->row);
      }
      furthest = furthest == nullptr || each.last > furthest->last ? &each : furthest;
    }
  }

  /// Marks the registers of `own` that overlap one of `other`. Returns whether there are any.
  static constexpr bool mark_overlapped(layout& own, std::uint64_t own_base, layout& other,
                                        std::uint64_t other_base) {
    const element* next = registers_of(other).data();
    const element* const end = next + other.registers.size();
    bool any = false;
    for (const element& each : registers_of(own)) {
      while (next != end && other_base + next->last < own_base + each.first)
        ++next;
      if (next != end && other_base + next->first <= own_base + each.last) {
        mark(own, each.row);
        any = true;
      }
    }
    return any;
  }

  /// `check` has refused every overlap in which neither side is an alternate.
  [[nodiscard]] constexpr bool may_share(const span& a, const span& b) const {
    return a.instance->place.relative == b.instance->place.relative &&
           (a.instance->alternate || b.instance->alternate ||
            layouts_[a.layout_index].has_alternates || layouts_[b.layout_index].has_alternates);
  }

  constexpr void mark_between(const span& a, const span& b) {
    layout &in_a = layouts_[a.layout_index], &in_b = layouts_[b.layout_index];
    bool shared = false;
    for_each_near_tiles({a.instance->place, in_a.tables->end - 1},
                        {b.instance->place, in_b.tables->end - 1}, false, [&](near_pair at) {
                          shared |= mark_overlapped(in_a, at.a, in_b, at.b) &&
                                    mark_overlapped(in_b, at.b, in_a, at.a);
                          return false;
                        });
    if (shared) {
      in_a.same_address.push_back(b.layout_index);
      in_b.same_address.push_back(a.layout_index);
    }
  }

  /// Whether the layout at `index` shares addresses with one of `others`. Their registers must then
  /// keep their own modes, even if one family has them all.
  [[nodiscard]] constexpr bool clashes(std::uint32_t index,
                                       const vector<std::uint32_t>& others) const {
    for (const std::uint32_t sharer : layouts_[index].same_address)
      for (const std::uint32_t other : others)
        if (sharer == other)
          return true;
    return false;
  }

  /// Joins `stand_in`, an element of `from`, to its register in `to`. That has the same bytes, and
  /// its name differs the least: only by the label that a fold or a family takes out.
  constexpr void join(const layout& from, const element& stand_in, layout& to) {
    const vector<element>& registers = registers_of(to);
    const element *const end = registers.data() + registers.size(), *best = nullptr;
    std::uint32_t least = UINT32_MAX;
    for (const element* each = first_not_below(registers.data(), registers.size(), stand_in);
         each != end && each->first == stand_in.first; ++each) {
      if (each->last != stand_in.last || to.tables->nodes[each->row].mode == 0)
        continue;
      const std::uint32_t distance =
          edit_distance(path_of(*from.tables, stand_in.row), path_of(*to.tables, each->row));
      best = distance < least ? each : best;
      least = smaller(least, distance);
    }
    if (best != nullptr)
      leaders_[leader_of(from.first_id + stand_in.row)] = leader_of(to.first_id + best->row);
  }

  constexpr std::uint32_t leader_of(std::uint32_t id) {
    while (leaders_[id] != id)
      id = leaders_[id] = leaders_[leaders_[id]];
    return id;
  }

  [[nodiscard]] constexpr std::uint32_t mode_of(std::uint32_t id) const {
    const layout* owner = layouts_.data();
    while (id - owner->first_id >= owner->tables->nodes.size())
      ++owner;
    return owner->tables->nodes[id - owner->first_id].mode;
  }

  vector<layout> layouts_{};
  vector<span> modules_{};
  vector<std::uint32_t> leaders_{}; ///< for each id, one nearer to the leader of its group
};

}
