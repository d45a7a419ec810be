#pragma once

#include <tilehal/backend/lookup/address_table.hpp>
#include <tilehal/backend/lookup/register_site.hpp>
#include <tilehal/backend/lookup/span_index.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace tilehal::inline TILEHAL_ABI::detail {

/// Calls `visit(n)`, from the highest down, for each n in `first..last` whose element holds
/// `offset`. Element n starts at `n * stride` and ends `reach` bytes later.
template <std::invocable<std::uint32_t> Visit>
void for_each_element_at(std::uint64_t offset, std::uint32_t first, std::uint32_t last,
                         std::uint64_t stride, std::uint64_t reach, Visit visit) {
  std::uint64_t number = stride == 0 || offset / stride > last ? last : offset / stride;
  for (; number >= first && offset - number * stride <= reach; --number) {
    visit(static_cast<std::uint32_t>(number));
    if (number == 0)
      break;
  }
}

/// The registers and clusters that lie directly in a module or a cluster, indexed by offset.
class member_index {
public:
  member_index() = default;
  member_index(const node_spec* nodes, std::uint32_t count) {
    light_vector<span_index::span> spans;
    for (std::uint32_t i = 0; i < count; i += nodes[i].descendants + 1) {
      const node_spec& node = nodes[i];
      const std::uint64_t extent = element_extent(node);
      if (extent == 0)
        continue;
      const std::uint64_t last_element = (node.array.instances() - 1) * node.array.stride;
      spans.push_back({node.offset, node.offset + last_element + extent - 1, members_.size()});
      members_.push_back({&node, extent, clusters_.size()});
      if (node.is_cluster())
        clusters_.push_back({&node + 1, node.descendants});
    }
    spans_ = span_index{spans};
  }

  /// Adds to `found` each register that holds the byte at `offset` in one tile of `module`.
  /// `cluster` is the element that these members lie in, or null.
  void search(const module_spec& module, coord tile, std::uint64_t offset, const node_path* cluster,
              std::vector<register_site>& found) const {
    const std::uint64_t origin = cluster != nullptr ? cluster->offset : 0;
    for (const std::size_t item : spans_.items_at(offset - origin)) {
      const member& each = members_[item];
      const std::uint64_t start = origin + each.node->offset, stride = each.node->array.stride;
      const auto in_element = [&](std::uint32_t position) {
        const node_path path{each.node, position, start + position * stride, cluster};
        if (each.node->is_cluster())
          clusters_[each.cluster].search(module, tile, offset, &path, found);
        else
          found.push_back(site_of(module, tile, path));
      };
      for_each_element_at(offset - start, 0, each.node->array.instances() - 1, stride,
                          each.extent - 1, in_element);
    }
  }

private:
  struct member {
    const node_spec* node;
    std::uint64_t extent; ///< the bytes of one element
    std::size_t cluster;  ///< its index in `clusters_`, if it is one
  };

  light_vector<member> members_;
  light_vector<member_index> clusters_;
  span_index spans_;
};

/// Finds the registers at an address among many modules, without trying each module or register.
class register_search {
public:
  explicit register_search(const std::vector<module_spec>& modules) {
    light_vector<span_index::span> spans;
    for (std::size_t i = 0; i < modules.size(); ++i) {
      const layout_spec& layout = modules[i].layout;
      if (layout.end == layout.begin)
        continue;
      if (layouts_.find(key_of(layout)) == nullptr)
        layouts_[key_of(layout)] = {layout.nodes, layout.node_count};
      spans.push_back({modules[i].where.lowest() + layout.begin,
                       modules[i].where.highest() + layout.end - 1 + layout.aliases.furthest(), i});
    }
    modules_ = span_index{spans};
  }

  /// Every register that holds the byte at `address`; failing that, every one with an alias there.
  /// `modules` must equal those that this was made from.
  [[nodiscard]] std::vector<register_site> at(const std::vector<module_spec>& modules,
                                              std::uint64_t address) const {
    std::vector<register_site> found;
    const light_vector<std::size_t> candidates = modules_.items_at(address);
    for (const std::size_t i : candidates)
      search(modules[i], address, found);
    if (found.empty())
      for (const std::size_t i : candidates)
        search_aliases(modules[i], address, found);
    return found;
  }

private:
  static std::uint64_t key_of(const layout_spec& layout) {
    return reinterpret_cast<std::uintptr_t>(layout.nodes);
  }

  void search_aliases(const module_spec& module, std::uint64_t address,
                      std::vector<register_site>& found) const {
    for (const alias_kind alias : {alias_kind::set, alias_kind::clear, alias_kind::toggle}) {
      const std::uint64_t distance = alias_offset(module.layout, alias);
      if (distance == 0 || distance > address)
        continue;
      const std::size_t before = found.size();
      search(module, address - distance, found);
      for (std::size_t i = before; i < found.size(); ++i) {
        found[i].address += distance;
        found[i].alias = alias;
      }
    }
  }

  /// Tiles may interleave, so several of them can span one address.
  void search(const module_spec& module, std::uint64_t address,
              std::vector<register_site>& found) const {
    const placement& where = module.where;
    const layout_spec& layout = module.layout;
    if (address < where.lowest() + layout.begin)
      return;
    const std::uint64_t offset = address - where.address - layout.begin;
    const std::uint64_t reach = layout.end - layout.begin - 1;
    const auto in_column = [&](std::uint32_t column) {
      const auto in_row = [&](std::uint32_t row) {
        const coord tile{column, row};
        if (where.contains(tile))
          layouts_.find(key_of(layout))
              ->search(module, tile, address - where.address_of(tile), nullptr, found);
      };
      for_each_element_at(offset - column * where.columns.stride, where.rows.first, where.rows.last,
                          where.rows.stride, reach, in_row);
    };
    for_each_element_at(offset, where.columns.first, where.columns.last, where.columns.stride,
                        where.rows.last * where.rows.stride + reach, in_column);
  }

  span_index modules_;
  address_table<member_index> layouts_;
};

}
