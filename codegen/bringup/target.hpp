#pragma once

#include "bringup/backend.hpp"

#include <map>

namespace codegen::bringup {

/// A register, or one word of a window, that a command will access.
struct place {
  register_site site;
  std::uint64_t address;
};

/// The word at `offset` in the register or window of `found`, on one of its tiles.
inline place place_of(const match& found, tilehal::coord tile, std::uint64_t offset) {
  const register_site site = found.on(tile);
  return {site, site.address + offset};
}

/// Whole registers on a backend. A command adds those that it will access, and then opens the
/// backend for just those. So if one cannot be reached, it fails before any access.
class target {
public:
  target(backend& bus, const catalog& device) : bus_{bus}, device_{device} {}

  /// Adds the word at `offset` of `found`, on all its tiles.
  void add(const match& found, std::uint64_t offset);

  /// Opens the backend, with one range of addresses for each module.
  void open(backend_use use);

  /// Reads a register, one access a word, in the library's order. A counter does not tear.
  register_bits read(const place& where);

  /// Writes a register, one access a word, or two if it is shadowed.
  void write(const place& where, const register_bits& value);

private:
  backend& bus_;
  const catalog& device_;
  std::map<const tilehal::module_spec*, tilehal::address_range> ranges_;
};

}
