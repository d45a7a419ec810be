#pragma once

#include <tilehal/core/config.hpp>
#include <tilehal/core/lookup.hpp>

#include <cstdint>
#include <string>

namespace tilehal::inline TILEHAL_ABI {

namespace detail {

/// A word of `bits` bits, with its bytes in the other order.
constexpr std::uint64_t reverse_bytes(std::uint64_t word, unsigned bits) {
  return __builtin_bswap64(word) >> (64 - bits);
}

}

/// The word for `alias` in descriptions and traces; empty for none.
constexpr const char* alias_name(alias_kind alias) {
  switch (alias) {
    case alias_kind::set: return "set";
    case alias_kind::clear: return "clear";
    case alias_kind::toggle: return "toggle";
    case alias_kind::none: break;
  }
  return "";
}

/// How far above each register of `layout` its `alias` lies; 0 if it has no such alias.
constexpr std::uint64_t alias_offset(const layout_spec& layout, alias_kind alias) {
  switch (alias) {
    case alias_kind::set: return layout.aliases.set;
    case alias_kind::clear: return layout.aliases.clear;
    case alias_kind::toggle: return layout.aliases.toggle;
    case alias_kind::none: break;
  }
  return 0;
}

/// The name of a module on one tile: "memory[3,2]", or just "uart0" if it has no grid.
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
  std::uint64_t address = 0;           ///< of its first byte, or of its alias's
  std::string path;                    ///< within the module, as the manual spells it: "FIFO1.DATA"
  alias_kind alias = alias_kind::none; ///< the alias through which it was reached, if any

  /// Its full name: "uart0.TXD", or "memory[3,2].DMA_BD4_2D_Y" on a grid.
  [[nodiscard]] std::string name() const { return tile_name(*module, tile) + '.' + path; }

  /// The address of the register itself, also when it was reached through an alias.
  [[nodiscard]] std::uint64_t register_address() const {
    return address - alias_offset(module->layout, alias);
  }

  /// The register that this one sets, clears or toggles, or null.
  [[nodiscard]] const node_spec* served() const {
    return node->acts_as != alias_kind::none ? &module->layout.nodes[node->acts_on] : nullptr;
  }

  /// The address of the word that a store to `word_address` changes. It is another one for an
  /// alias, and for a set, clear or toggle register.
  [[nodiscard]] std::uint64_t served_address(std::uint64_t word_address) const {
    word_address -= alias_offset(module->layout, alias);
    if (const node_spec* other = served())
      word_address += other->offset - node->offset; // as arrays, they have the same stride
    return word_address;
  }

  /// The lowest bit of the register that the bus word at `word_address` carries. In a window, the
  /// register's layout repeats from start to end.
  [[nodiscard]] unsigned first_bit_at(std::uint64_t word_address) const {
    const unsigned words = node->words();
    const auto nth = static_cast<unsigned>((word_address - address) / node->word_step() % words);
    return (node->high_first ? words - 1 - nth : nth) * node->word_bits;
  }

  /// Whether the bus carries its bytes in the other order: it is big-endian, and this host is not.
  [[nodiscard]] bool reversed() const {
    return node->big_endian && __BYTE_ORDER__ != __ORDER_BIG_ENDIAN__;
  }

  /// Turns a word as the bus carries it into the register's bits, or back.
  [[nodiscard]] std::uint64_t swap_if_needed(std::uint64_t word) const {
    return reversed() ? detail::reverse_bytes(word, node->word_bits) : word;
  }

  /// The part of `bits` that the bus word at `word_address` carries, as the bus carries it.
  [[nodiscard]] std::uint64_t to_bus(const register_bits& bits, std::uint64_t word_address) const {
    return swap_if_needed((bits >> first_bit_at(word_address)).words[0] &
                          detail::low_bits(node->word_bits));
  }

  /// The bits of the register that `word` stands for, when it is on the bus at `word_address`.
  [[nodiscard]] register_bits from_bus(std::uint64_t word, std::uint64_t word_address) const {
    return register_bits{swap_if_needed(word)} << first_bit_at(word_address);
  }

  /// Whether any of its fields can be read, or written. An alias cannot be read.
  [[nodiscard]] bool allows(bool writing) const {
    if (alias != alias_kind::none && !writing)
      return false;
    for (std::uint32_t i = 0; i < node->fields; ++i) {
      const field_spec& field = module->layout.fields[node->first_field + i];
      if (!field.reserved && (writing ? field.access.writable : field.access.readable))
        return true;
    }
    return node->fields == 0;
  }

  /// Scores how well `value` fits this register, among several at one address. Such registers can
  /// differ in their fixed bits, as instructions differ in their opcodes: those are the bits in no
  /// field, at their reset value. The score is the number of fixed bits if `value` matches them and
  /// at least one is set. Otherwise it is 0.
  [[nodiscard]] unsigned marks_of(std::uint64_t value) const {
    std::uint64_t fixed = detail::low_bits(node->word_bits);
    for (std::uint32_t i = 0; i < node->fields; ++i)
      fixed &= ~mask_of(module->layout.fields[node->first_field + i]).words[0];
    const std::uint64_t marks = node->reset.words[0] & fixed;
    return marks != 0 && marks == (swap_if_needed(value) & fixed)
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

}
