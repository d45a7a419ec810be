#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/spec.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

/// "uart0", or "memory(3,2)" for a module on a grid.
inline std::string tile_name(const module_spec& module, coord tile) {
  if (!module.where.tiled)
    return module.name;
  return module.name + ('(' + std::to_string(tile.column)) + ',' + std::to_string(tile.row) + ')';
}

/// One register or window of one tile: what an address leads to. It points into the tables.
struct register_site {
  const module_spec* module = nullptr;
  coord tile{};
  const node_spec* node = nullptr;
  std::uint64_t address = 0; ///< of its first byte
  std::string path;          ///< within the module, as the manual spells it: "FIFO1.DATA"
  bool alternate = false;    ///< it, or a cluster around it, is a second view

  /// Its full name: "uart0.TXD", or "memory(3,2).DMA_BD4_2D_Y" on a grid.
  [[nodiscard]] std::string name() const { return tile_name(*module, tile) + '.' + path; }

  /// Whether any of its fields can be read, or written.
  [[nodiscard]] bool allows(bool writing) const {
    for (std::uint32_t i = 0; i < node->fields; ++i) {
      const field_spec& field = module->layout.fields[node->first_field + i];
      if (!field.reserved && (writing ? field.access.writable : field.access.readable))
        return true;
    }
    return node->fields == 0;
  }
};

namespace detail {

/// The manual's name for the element at `position` (from 0) of an array.
inline std::string spelled(std::string_view name, const array_spec& array, std::uint32_t position) {
  std::string result{name};
  const std::size_t mark = array.count == 0 ? name.npos : name.find("%s");
  if (mark == name.npos)
    return result;
  if (array.labels == nullptr)
    return result.replace(mark, 2, std::to_string(std::uint64_t{array.first} + position));
  std::string_view labels = array.labels;
  for (; position > 0; --position)
    labels.remove_prefix(labels.find(',') + 1);
  return result.replace(mark, 2, labels.substr(0, labels.find(',')));
}

/// Calls `visit(n)` for each n in `first..last` with `offset - n * stride` in `0..reach`.
template <class Visit>
  requires std::is_invocable_v<Visit&, std::uint32_t>
void for_each_step(std::uint64_t offset, std::uint32_t first, std::uint32_t last,
                   std::uint64_t stride, std::uint64_t reach, Visit visit) {
  std::uint64_t number = stride == 0 || offset / stride > last ? last : offset / stride;
  for (; number >= first && offset - number * stride <= reach; --number) {
    visit(static_cast<std::uint32_t>(number));
    if (number == 0)
      break;
  }
}

/// The offset of the last byte of one element of `node`, from that element's first.
inline std::uint64_t reach_of(const node_spec* node) {
  if (!node->is_cluster())
    return node->bytes() - 1;
  std::uint64_t reach = 0;
  for (const node_spec* each = node + 1; each <= node + node->descendants;
       each += each->descendants + 1) {
    const std::uint64_t last =
        each->offset + (each->array.instances() - 1) * each->array.stride + reach_of(each);
    reach = last > reach ? last : reach;
  }
  return reach;
}

/// Adds to `found` every register among `count` nodes, in the place `parent`, that holds `address`.
inline void search(const node_spec* nodes, std::uint32_t count, const register_site& parent,
                   std::uint64_t address, std::vector<register_site>& found) {
  const std::uint64_t offset = address - parent.address;
  for (const node_spec* node = nodes; node < nodes + count; node += node->descendants + 1) {
    if (offset < node->offset)
      continue;
    const auto enter = [&](std::uint32_t position) {
      register_site site = parent;
      site.node = node;
      site.address += node->offset + position * node->array.stride;
      site.path += (site.path.empty() ? "" : ".") + spelled(node->name, node->array, position);
      site.alternate = site.alternate || node->alternate;
      if (node->is_cluster())
        search(node + 1, node->descendants, site, address, found);
      else
        found.push_back(site);
    };
    for_each_step(offset - node->offset, 0, node->array.instances() - 1, node->array.stride,
                  reach_of(node), enter);
  }
}

/// Adds to `found` every register of `module` that holds `address`. Tiles may interleave.
inline void search(const module_spec& module, std::uint64_t address,
                   std::vector<register_site>& found) {
  const placement& where = module.where;
  const layout_spec& layout = module.layout;
  if (layout.end == layout.begin || address < where.lowest() + layout.begin)
    return;
  const std::uint64_t offset = address - where.address - layout.begin;
  const std::uint64_t reach = layout.end - layout.begin - 1;
  const auto in_column = [&](std::uint32_t column) {
    const auto in_row = [&](std::uint32_t row) {
      if (where.contains({column, row}))
        search(layout.nodes, layout.node_count,
               {&module, {column, row}, nullptr, where.address_of({column, row}), {}, false},
               address, found);
    };
    for_each_step(offset - column * where.columns.stride, where.rows.first, where.rows.last,
                  where.rows.stride, reach, in_row);
  };
  for_each_step(offset, where.columns.first, where.columns.last, where.columns.stride,
                where.rows.last * where.rows.stride + reach, in_column);
}

}
}
