#pragma once

#include <tilehal/core/name_text.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>

// Questions about the tables, answered in constant expressions and at run time alike.
namespace tilehal::inline TILEHAL_ABI {

/// One element of a register or cluster, linked to the cluster that holds it.
struct node_path {
  const node_spec* node;
  std::uint32_t position; ///< in its array; 0 if this is not an array
  std::uint64_t offset;   ///< from the module or tile
  const node_path* cluster;
};

/// Appends the dotted name of `path`: "CH3.CTRL".
constexpr void append_path_name(detail::text_sink auto& out, const node_path& path) {
  unsigned depth = 0;
  for (const node_path* step = path.cluster; step != nullptr; step = step->cluster)
    ++depth;
  for (;; --depth) {
    const node_path* step = &path;
    for (unsigned up = 0; up < depth; ++up)
      step = step->cluster;
    append_element_name(out, step->node->name, step->node->array, step->position);
    if (depth == 0)
      return;
    out.push_back('.');
  }
}

/// The offset after the last byte of one element of `node`, which lies in a layout's table.
constexpr std::uint64_t element_extent(const node_spec& node) {
  if (!node.is_cluster())
    return node.bytes();
  std::uint64_t end = 0;
  for (const node_spec* child = &node + 1; child <= &node + node.descendants;
       child += child->descendants + 1) {
    const std::uint64_t child_end = child->offset + element_extent(*child) +
                                    (child->array.instances() - 1) * child->array.stride;
    end = child_end > end ? child_end : end;
  }
  return end;
}

namespace detail {

/// Visits the registers among `count` nodes that have a byte in `first..last`.
template <class Visit>
constexpr void visit_nodes(const node_spec* nodes, std::uint32_t count, const node_path* cluster,
                           std::uint64_t first, std::uint64_t last, Visit& visit) {
  for (std::uint32_t i = 0; i < count; i += nodes[i].descendants + 1) {
    const node_spec& node = nodes[i];
    const std::uint64_t start = (cluster != nullptr ? cluster->offset : 0) + node.offset;
    if (start > last)
      continue;
    const std::uint64_t stride = node.array.stride, end = start + element_extent(node);
    std::uint64_t position = first < end   ? 0
                             : stride == 0 ? any_element
                                           : (first - end) / stride + 1;
    for (; position < node.array.instances() && start + position * stride <= last; ++position) {
      const node_path path{&node, static_cast<std::uint32_t>(position), start + position * stride,
                           cluster};
      if (node.is_cluster())
        visit_nodes(&node + 1, node.descendants, &path, first, last, visit);
      else
        visit(path);
    }
  }
}

}

/// Calls `visit(const node_path&)` for every register and window, with arrays expanded.
template <class Visit>
  requires std::is_invocable_v<Visit&, const node_path&>
constexpr void for_each_register(const layout_spec& layout, Visit&& visit) {
  detail::visit_nodes(layout.nodes, layout.node_count, nullptr, 0, UINT64_MAX, visit);
}

/// Calls `visit(coord, const node_path&)` for every register or window that has a byte at
/// `address`; there are several where a register has alternate views. The search is linear in the
/// size of the layout. Without a grid, the tile is (0, 0).
template <class Visit>
  requires std::is_invocable_v<Visit&, coord, const node_path&>
constexpr void for_each_register_at(const module_spec& module, std::uint64_t address,
                                    Visit&& visit) {
  module.where.for_each_tile([&](coord each_tile) {
    const std::uint64_t origin = module.where.address_of(each_tile), offset = address - origin;
    if (address < origin || offset < module.layout.begin || offset >= module.layout.end)
      return;
    auto visit_in_tile = [&](const node_path& path) { visit(each_tile, path); };
    detail::visit_nodes(module.layout.nodes, module.layout.node_count, nullptr, offset, offset,
                        visit_in_tile);
  });
}

/// The enumerator that names `value`, as read from or written to `field`; null if none does.
/// An exact match is preferred, then one with don't-care bits, then the default.
constexpr const enumerator_spec* enumerator_of(const layout_spec& layout, const field_spec& field,
                                               std::uint64_t value, enum_usage usage) {
  const enumerator_spec* pattern = nullptr;
  const enumerator_spec* fallback = nullptr;
  for (std::uint32_t i = 0; i < field.enumerators; ++i) {
    const enumerator_spec& each = layout.enumerators[field.first_enumerator + i];
    if (each.usage != enum_usage::both && each.usage != usage)
      continue;
    if (each.is_default)
      fallback = &each;
    else if (each.value == value)
      return &each;
    else if (pattern == nullptr && ((each.value ^ value) & ~each.dont_care) == 0)
      pattern = &each;
  }
  return pattern != nullptr ? pattern : fallback;
}

}
