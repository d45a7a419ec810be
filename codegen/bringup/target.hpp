#pragma once

#include "catalog.hpp"

#include <memory>
#include <string>
#include <vector>

namespace codegen::bringup {

/// The backend that the user named. There is no default.
struct target_options {
  bool mock = false, dev_mem = false;
  std::string pci, bar, uio, map, file, origin;

  void declare(command_line& line);

  /// Throws `usage_error` unless they name one backend, or none where that is `optional`.
  void validate(presence need = presence::required) const;
};

/// A register, or one word of a window, that a command will access.
struct place {
  register_site site;
  std::uint64_t address;
};

/// A backend, open for some places.
class target {
public:
  virtual ~target() = default;

  /// Reads a register, one access a word, lowest first.
  register_bits read(const place& where);

  /// Writes it likewise.
  void write(const place& where, const register_bits& value);

private:
  virtual std::uint64_t access(const place& where, std::uint64_t address,
                               std::optional<std::uint64_t> stored) = 0;
};

/// Maps no more than `places` need, module by module, and read-only unless `writing`. Whatever
/// would keep one of them from being reached throws here, before any access.
std::unique_ptr<target> open_target(const target_options& options, const catalog& device,
                                    const std::vector<place>& places, bool writing);

}
