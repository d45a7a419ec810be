#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace codegen {

/// What to read, and how to treat its defects. Every subcommand takes these.
struct input_options {
  std::vector<std::string> inputs{}; ///< files, folders and names of built-in devices
  std::vector<std::string> overlays{};
  bool as_stated = false;    ///< no flag or side effect is guessed
  bool strict = false;       ///< warnings are errors
  bool all_warnings = false; ///< repeated diagnostics are not summed up
  bool quiet = false;        ///< no diagnostic is printed
  bool one_side = false;     ///< of a comparison, so an option may be meant for the other side

  // For SystemRDL
  std::vector<std::string> include_folders{};
  std::vector<std::string> macros{}; ///< "NAME" or "NAME=TEXT"
  std::string top{};                 ///< empty for the last addrmap that is defined
  std::string top_address{};         ///< a number, "base" or "base+NUMBER"; empty for 0

  /// "NAME=VALUE", for a SystemRDL design's top or an IP-XACT component.
  std::vector<std::string> parameters{};
};

/// The name and the value in "NAME=VALUE". The value is empty if there is no `=`.
inline std::pair<std::string_view, std::string_view> split_parameter(std::string_view setting) {
  const std::size_t sign = setting.find('=');
  return {setting.substr(0, sign),
          setting.substr(sign == setting.npos ? setting.size() : sign + 1)};
}

}
