#pragma once

#include "bringup/backend.hpp"
#include "bringup/request.hpp"
#include "commands/command_line.hpp"

// The arguments that the bring-up commands share.
namespace codegen {

/// Declares the arguments of every bring-up command after those that `line` has, and parses it into
/// `asked`. The help calls the operands `name`. The first word is always an input; the operands
/// begin at the next word that names no file or built-in device.
void parse_request(command_line& line, bringup::request& asked, const std::string& name,
                   const std::string& help, presence need = presence::required);

/// Declares `--radix`.
argument declare_radix(command_line& line, bringup::request& asked);

/// The options that name a backend. There is no default. To add one, declare its option in the
/// constructor, and make it in `chosen`.
class backend_options {
public:
  /// Declares the options, which `line` fills in when it is parsed.
  explicit backend_options(command_line& line, presence need = presence::required);
  backend_options(const backend_options&) = delete;
  backend_options& operator=(const backend_options&) = delete;

  /// The backend that the user named. Throws `usage_error` if there is none.
  [[nodiscard]] std::unique_ptr<bringup::backend> chosen() const;

  /// Whether that backend reaches a real device.
  [[nodiscard]] bool names_hardware() const { return dev_mem_ || !pci_.empty() || !uio_.empty(); }

private:
  bool mock_ = false, dev_mem_ = false;
  std::string pci_, uio_, file_, core_dump_;
  unsigned bar_ = 0, map_ = 0;
  std::optional<std::uint64_t> origin_;
};

/// Loads the device that `asked` names, as `bus` presents it.
bringup::catalog load_for(const bringup::backend& bus, const bringup::request& asked);

}
