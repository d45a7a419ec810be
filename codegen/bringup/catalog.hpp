#pragma once

#include "request.hpp"

#include <tilehal/backend/decode.hpp>
#include <tilehal/description/tables.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace codegen::bringup {

using tilehal::decoded_field;
using tilehal::register_bits;
using tilehal::register_site;

/// How many bytes one read or write of `site` covers: a register's words, or one word of a window.
inline unsigned access_bytes(const register_site& site) {
  return site.node->words() * (site.node->word_bits / 8u);
}

/// One register that an operand names, on the tiles that were chosen.
struct match {
  register_site site;                    ///< on the first of `tiles`
  std::vector<tilehal::coord> tiles;     ///< never empty
  bool tile_named = false;               ///< the user chose them, or the module has no grid
  std::vector<std::string> fields{};     ///< those named; empty where the whole register was
  std::optional<std::uint64_t> offset{}; ///< of the byte that an address or "+N" pointed at
  bool spelt_out = true;                 ///< not reached through a pattern, a module or a cluster

  /// "module.REGISTER", with no tile.
  [[nodiscard]] std::string name() const { return site.module->name + ('.' + site.path); }

  /// The register on one of its tiles.
  [[nodiscard]] register_site on(tilehal::coord tile) const;

  /// Whether `field` is among those that were asked for.
  [[nodiscard]] bool wants(const decoded_field& field) const;

  /// The offset of the word of a window to access; 0 for a register. Throws unless the operand
  /// says exactly where, on which tile.
  [[nodiscard]] std::uint64_t access_offset() const;
};

/// The described device, searched by name and by address.
class catalog {
public:
  explicit catalog(const request& asked);

  [[nodiscard]] const tilehal::address_map& map() const { return map_; }

  /// What an address, a name or a pattern stands for: registers, else those of the modules and
  /// clusters of that name, else fields. Throws, with the nearest names, if it is nothing.
  [[nodiscard]] std::vector<match> find(const std::string& operand) const;

  /// The one register that `operand` stands for. Among views of an address, it is the one that
  /// suits the direction. Throws if there are several.
  [[nodiscard]] match find_one(const std::string& operand, bool writing) const;

  /// Whether the addresses of `module` count from a base that has not been given.
  [[nodiscard]] bool lacks_base(const tilehal::module_spec& module) const;

  /// A register as its source states it.
  [[nodiscard]] const tilehal::description::member& source_of(const register_site& site) const;

  /// The manual's description of a field.
  [[nodiscard]] std::string summary_of(const register_site& site, const decoded_field& field) const;

private:
  [[nodiscard]] std::size_t index_of(const tilehal::module_spec& module) const;
  [[nodiscard]] std::vector<match> at_address(std::uint64_t address) const;

  tilehal::description::device chip_;
  tilehal::description::tables tables_;
  tilehal::address_map map_;
  std::string tile_;
  bool has_base_;
};

}
