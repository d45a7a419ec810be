#pragma once

#include "bringup/catalog.hpp"

#include <tilehal/backend/lookup/address_range.hpp>

#include <map>
#include <memory>
#include <string>

namespace codegen::bringup {

/// The backend that the user named. There is no default.
struct target_options {
  bool mock = false, dev_mem = false;
  std::string pci, bar, uio, map, file, origin;

  void declare(command_line& line);

  /// Throws `usage_error` unless exactly one backend is named. With `optional`, none is allowed
  /// too.
  void validate(presence need = presence::required) const;
};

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

/// Which word of a register the library accesses at each step: the least significant first, but
/// a big-endian register's in order of address.
inline unsigned word_at_step(const tilehal::node_spec& reg, unsigned step) {
  return reg.big_endian ? reg.words() - 1 - step : step;
}

/// A backend that is open.
class target {
public:
  virtual ~target() = default;

  /// Reads a register, one access a word, in the library's order. A counter does not tear.
  register_bits read(const place& where);

  /// Writes a register, one access a word.
  void write(const place& where, const register_bits& value);

private:
  /// Writes `stored` to the bus word at `address`. If `stored` is empty, reads that word instead.
  virtual std::uint64_t access(const place& where, std::uint64_t address,
                               std::optional<std::uint64_t> stored) = 0;
};

/// Collects the registers that a command will access, and then opens the backend for just those. If
/// one cannot be reached, this throws before any access.
class target_opener {
public:
  target_opener(const target_options& options, const catalog& device)
      : options_{options}, device_{device} {}

  /// Adds the word at `offset` of `found`, on all its tiles.
  void add(const match& found, std::uint64_t offset);

  /// What the accesses will do to the device.
  enum class use { harmless_reads, reads, writes };

  /// Maps module by module, and read-only unless there are writes.
  [[nodiscard]] std::unique_ptr<target> open(use how) const;

private:
  const target_options& options_;
  const catalog& device_;
  std::map<const tilehal::module_spec*, tilehal::address_range> ranges_;
};

}
