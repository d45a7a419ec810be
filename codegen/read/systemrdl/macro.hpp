#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Verilog's text macros, and the scanning that the preprocessor shares with them. Each function
// that takes `rest` reads from its front and removes what it has read.
namespace codegen::systemrdl {

/// Thrown for text that the preprocessor cannot read. It adds the place.
struct bad_directive {
  std::string_view kind; ///< as a diagnostic's
  std::string message;
};

struct macro {
  struct parameter {
    std::string name;
    std::optional<std::string> default_text;
  };

  bool takes_arguments = false;
  std::vector<parameter> parameters{};
  std::string body{}; ///< without comments
};

/// Removes spaces and tabs.
void skip_spaces(std::string_view& rest);

/// Takes a name, or nothing if none comes next.
std::string_view take_name(std::string_view& rest);

/// Takes a comment or a string, or nothing if neither comes next. A `//` comment leaves the end of
/// its line.
std::string_view take_comment(std::string_view& rest);
std::string_view take_string(std::string_view& rest);

/// Takes what follows the name in a `define, up to the end of its last line.
macro take_definition(std::string_view& rest);

/// Takes a list in round brackets, split at the commas that are in no inner brackets or strings.
std::vector<std::string> take_arguments(std::string_view& rest);

/// The body of `used`, with an argument for each parameter, and with pasting and quoting done.
/// Stops early once the result has more than `most` bytes.
std::string substitute(const macro& used, const std::vector<std::string>& arguments,
                       std::size_t most);

}
