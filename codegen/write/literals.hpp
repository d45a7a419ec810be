#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// How a description's text and numbers are spelt in C and C++, so that text stays text.
namespace codegen {

/// A string literal, quotes included, in printable ASCII.
std::string string_literal(std::string_view text);

/// `text` for a `//` comment: on one line, with nothing that a compiler would act on or warn of.
std::string comment_text(std::string_view text);

/// Appends a `///` comment of `text`, which came from `comment_text`, wrapped at 100 columns.
void append_comment(std::string& out, std::string_view indent, std::string_view text);

/// "0x1d00c", or a single decimal digit.
std::string number_literal(std::uint64_t value);

}
