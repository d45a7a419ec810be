#pragma once

#include <string>
#include <string_view>

namespace codegen::systemrdl {

/// A `desc` or `name` as plain text, without the tags of RDLFormatCode (SystemRDL 2.0, annex F).
/// Lines, paragraphs and list items are joined by "; ", or by a space after punctuation.
/// Brackets that are no tag stay, as in "data[i]", and so do tags that name the instance.
std::string without_format_code(std::string_view written);

}
