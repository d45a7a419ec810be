#pragma once

#include <tilehal/access/write_plan.hpp>
#include <tilehal/core/config.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <string>
#include <vector>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// The bits of `field`, or of all its elements, that lie in the `bits` from `shift` up.
inline std::uint64_t bits_in_word(const field_spec& field, unsigned shift, unsigned bits) {
  return (mask_of(field) >> shift).words[0] & low_bits(bits);
}

}

/// "uart0", or "memory[3,2]" for a module on a grid.
inline std::string tile_name(const module_spec& module, coord tile) {
  if (!module.where.tiled)
    return module.name;
  return module.name + ('[' + std::to_string(tile.column)) + ',' + std::to_string(tile.row) + ']';
}

/// One register or window of one tile: what an address leads to. It points into the tables.
struct register_site {
  const module_spec* module = nullptr;
  coord tile{};
  const node_spec* node = nullptr;
  std::uint64_t address = 0; ///< of its first byte
  std::string path;          ///< within the module, as the manual spells it: "FIFO1.DATA"

  /// Its full name: "uart0.TXD", or "memory[3,2].DMA_BD4_2D_Y" on a grid.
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

  /// How many bits that are in no field mark `value` as meant for this view, as an opcode does: 0
  /// unless they all equal those of its reset value, and some of those are set.
  [[nodiscard]] unsigned marks_of(std::uint64_t value) const {
    std::uint64_t fixed = detail::low_bits(node->word_bits);
    for (std::uint32_t i = 0; i < node->fields; ++i)
      fixed &= ~detail::bits_in_word(module->layout.fields[node->first_field + i], 0, 64);
    const std::uint64_t marks = node->reset.words[0] & fixed;
    return marks != 0 && marks == (value & fixed)
               ? static_cast<unsigned>(__builtin_popcountll(fixed))
               : 0;
  }
};

/// The site of one element of a register, in one tile of `module`.
inline register_site site_of(const module_spec& module, coord tile, const node_path& path) {
  register_site site{&module, tile, path.node, module.where.address_of(tile) + path.offset, {}};
  append_path_name(site.path, path);
  return site;
}

namespace detail {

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

/// Adds to `found` every register of `module` that holds `address`. It works out which tiles
/// can, and they may be several, rather than trying each.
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
      if (!where.contains({column, row}))
        return;
      const module_spec one_tile{module.name, layout, {where.address_of({column, row})}};
      for_each_register_at(one_tile, address, [&](coord, const node_path& path) {
        found.push_back(site_of(module, {column, row}, path));
      });
    };
    for_each_step(offset - column * where.columns.stride, where.rows.first, where.rows.last,
                  where.rows.stride, reach, in_row);
  };
  for_each_step(offset, where.columns.first, where.columns.last, where.columns.stride,
                where.rows.last * where.rows.stride + reach, in_column);
}

}
}
