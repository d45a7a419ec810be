#pragma once

#include <tilehal/description/tables/layout.hpp>

#include <cstddef>
#include <cstdint>

// Fills each register's `set`, `clear` and `toggle`, which say how one store changes its bits.
namespace tilehal::inline TILEHAL_ABI::description::detail {

/// Tells each register which others set, clear and toggle its bits.
constexpr void link_twins(layout_tables& layout) {
  for (std::uint32_t row = 0; row < layout.nodes.size(); ++row)
    if (const alias_kind kind = layout.nodes[row].acts_as; kind != alias_kind::none) {
      node_spec& served = layout.nodes[layout.nodes[row].acts_on];
      (kind == alias_kind::set     ? served.set
       : kind == alias_kind::clear ? served.clear
                                   : served.toggle)
          .twin = row + 1;
    }
}

/// The bytes of one register, and the row of its layout that describes it.
struct register_bytes {
  std::uint64_t first;
  std::uint64_t last;
  std::uint32_t layout;
  std::uint32_t row;

  friend constexpr bool operator<(const register_bytes& a, const register_bytes& b) {
    return a.last < b.last;
  }
};

/// Marks each alias that lies on one of `all`, which are the registers of one address space.
constexpr void block_aliases_among(vector<register_bytes> all, vector<layout_tables>& layouts) {
  sort_by_first(all);
  // Here each entry reaches as far as any before it, so that the entries are in order of `last`
  // too.
  vector<register_bytes> reach = all;
  for (std::size_t i = 1; i < reach.size(); ++i)
    reach[i].last = larger(reach[i].last, reach[i - 1].last);
  for (const register_bytes& each : all) {
    const auto block_if_taken = [&](std::uint64_t offset, alias_spec& alias) {
      const register_bytes* next =
          first_not_below(reach.data(), reach.size(), {0, each.first + offset, 0, 0});
      if (offset != 0 && next != reach.data() + reach.size() && next->first <= each.last + offset)
        alias.blocked = true;
    };
    layout_tables& layout = layouts[each.layout];
    block_if_taken(layout.aliases.set, layout.nodes[each.row].set);
    block_if_taken(layout.aliases.clear, layout.nodes[each.row].clear);
    block_if_taken(layout.aliases.toggle, layout.nodes[each.row].toggle);
  }
}

/// Marks each alias that lies on a register of any module. Of a grid, it looks at the first tile.
constexpr void block_aliases_on_registers(const vector<module_spec>& modules,
                                          const vector<std::uint32_t>& layout_indices,
                                          vector<layout_tables>& layouts) {
  bool has_aliases = false;
  for (const layout_tables& each : layouts)
    has_aliases = has_aliases || each.aliases.furthest() != 0;
  if (!has_aliases)
    return;
  vector<register_bytes> absolute, relative;
  for (std::size_t i = 0; i < modules.size(); ++i)
    for_each_register(modules[i].layout, [&](const node_path& path) {
      const std::uint64_t first = modules[i].where.lowest() + path.offset;
      (modules[i].where.relative ? relative : absolute)
          .push_back({first, first + path.node->bytes() - 1, layout_indices[i],
                      static_cast<std::uint32_t>(path.node - modules[i].layout.nodes)});
    });
  block_aliases_among(absolute, layouts);
  block_aliases_among(relative, layouts);
}

/// The rows of `layout` from `first` on stand for registers of `source`, as those of a family or a
/// fold do. Blocks each kind of alias there that leads any register of `source` astray.
constexpr void block_like(layout_tables& layout, std::uint32_t first, const layout_tables& source) {
  for (alias_spec node_spec::* const kind :
       {&node_spec::set, &node_spec::clear, &node_spec::toggle}) {
    bool blocked = false;
    for (std::uint32_t row = 0; row < source.node_count; ++row) {
      const node_spec& node = source.nodes[row];
      blocked = blocked || ((node.*kind).blocked && (node.*kind).twin == 0 &&
                            node.acts_as == alias_kind::none);
    }
    for (std::uint32_t row = first; blocked && row < layout.nodes.size(); ++row)
      (layout.nodes[row].*kind).blocked = true;
  }
}

}
