#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace codegen {

/// How many bytes the first character of `text` has, if it is safe to print. 0 for a byte that is
/// not UTF-8, a control character, a line separator, or a mark that reorders the text around it.
std::size_t printable_length(std::string_view text);

/// `text` with `\xNN` in place of each byte that `printable_length` refuses, so that a name from a
/// file can neither split a row nor control a terminal.
std::string printable(std::string_view text);

}
