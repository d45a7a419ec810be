#pragma once

#include <tilehal/core/wide.hpp>

#include <cstdint>
#include <optional>
#include <string_view>

// Numbers as users type them on the command line.
namespace codegen {

/// `word` as a number of up to 256 bits, or nothing if it is none. Without 0x it is in `radix`; if
/// that is 0, it is decimal or has 0b. Throws `usage_error` for a word such as 00000105 with no
/// radix, since it may have been copied from a hexadecimal dump.
std::optional<tilehal::register_bits> typed_number(std::string_view word, unsigned radix);

/// `word` as `typed_number` reads it, or nothing if it has more than 64 bits.
std::optional<std::uint64_t> typed_address(std::string_view word, unsigned radix);

}
