#pragma once

#include "commands/command_line.hpp"

#include <tilehal/core/wide.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::bringup {

/// The arguments that every bring-up command takes.
struct request {
  input_options inputs{};
  std::vector<std::string> operands{}; ///< the words after the inputs
  std::string tile{};
  std::string base{};
  bool json = false;
  bool takes_radix = false; ///< set by a command that has `--radix`, before `parse`
  unsigned radix = 0;       ///< of numbers with no 0x: 10, 16, or 0 if not given

  /// Adds these arguments to `line`, after those that it has, and parses it. The help calls the
  /// operands `name`. The first word is always an input; the operands begin at the next word that
  /// names no file or built-in device.
  void parse(command_line& line, const std::string& name, const std::string& help,
             presence need = presence::required);
};

/// `word` as a number of up to 256 bits, or nothing if it is none. Without 0x it is in `radix`; if
/// that is 0, it is decimal or has 0b. Throws `usage_error` for a word such as 00000105 with no
/// radix, since it may have been copied from a hexadecimal dump.
std::optional<tilehal::register_bits> typed_number(std::string_view word, unsigned radix);

/// The value of an option that takes a 64-bit number; 0 if `word` is empty. Throws `usage_error`.
std::uint64_t number_option(std::string_view option, const std::string& word);

}
