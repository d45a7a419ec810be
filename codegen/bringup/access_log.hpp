#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace codegen::bringup {

/// One line of a log.
struct logged_access {
  std::size_t line;
  std::string action; ///< "read", "write", "poll", or empty where the line does not say
  std::uint64_t address;
  std::uint64_t value;
  std::uint64_t mask = UINT64_MAX;
};

struct access_log {
  std::vector<logged_access> accesses;
  std::vector<std::size_t> other_lines; ///< those with text but no access: titles, messages
};

/// Reads address and value pairs, one a line. Numbers with no 0x are in `radix`, which is 10, 16,
/// or 0 where the user has not said. Throws, naming `file` and the line, rather than guess.
access_log read_access_log(std::string_view text, const std::string& file, unsigned radix);

}
