#pragma once

#include "bringup/tile_set.hpp"

#include <tilehal/backend/decode.hpp>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace codegen::bringup {

using tilehal::decoded_field;
using tilehal::register_bits;
using tilehal::register_site;

/// How many addresses one read or write of `site` covers: a register's words, or one word of a
/// window.
inline unsigned access_bytes(const register_site& site) {
  return site.node->words() * site.node->word_step();
}

/// How many bits such an access carries.
inline unsigned access_bits(const register_site& site) {
  return site.node->words() * site.node->word_bits;
}

/// The bits of a register that hold `value` in `field`. An `msb0` field holds it reversed.
inline register_bits bits_for(const decoded_field& field, const register_bits& value) {
  return tilehal::detail::in_stored_order(*field.spec, value) << field.lsb;
}

/// `value` without the bits that the bus carries above the last of the register at `site`.
inline register_bits own_bits(const register_site& site, const register_bits& value) {
  return value & register_bits::mask(0, site.node->width);
}

/// The name and address of each alias that a register has: set, clear or toggle.
std::vector<std::pair<const char*, std::uint64_t>> aliases_of(const register_site& site);

/// One register that an operand names, on the tiles that were chosen.
struct match {
  register_site site;                    ///< on the first of `tiles`
  tile_set tiles{};                      ///< never empty
  bool tile_named = false;               ///< the user chose them, or the module has no grid
  std::vector<std::string> fields{};     ///< the fields named; empty for the whole register
  std::optional<std::uint64_t> offset{}; ///< of the byte that an address or "+N" pointed at
  bool spelt_out = true;                 ///< not reached through a pattern, a module or a cluster
  /// Set if the operand names an element that a fold cuts out of a wider field or register.
  std::optional<decoded_field> slice{};

  /// "module.REGISTER", with no tile.
  [[nodiscard]] std::string name() const { return site.module->name + ('.' + site.path); }

  /// The register on one of its tiles.
  [[nodiscard]] register_site on(tilehal::coord tile) const;

  /// Whether `field` is among those that were asked for.
  [[nodiscard]] bool wants(const decoded_field& field) const;

  /// The offset of the word to access in a window; 0 for a register. Throws unless the operand
  /// names an exact word and tile.
  [[nodiscard]] std::uint64_t access_offset() const;
};

using match_visitor = std::function<void(const match&)>;

}
