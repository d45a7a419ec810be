#pragma once

#include "support/system.hpp"

#include <string>

// Every file is read, and decoded, here. A path of "-" is standard input. Each of these throws,
// naming the file, if it cannot be read.
namespace codegen {

/// The bytes of a file. Throws if it is past the limit on size.
std::string read_file(const std::string& path);

/// The text of a file, as `text_decoder` gives it. Throws if it is past the limit on size.
std::string read_text(const std::string& path);

/// Passes the text of a file of any size to `take`, as it arrives.
void follow_text(const std::string& path, const piece_handler& take);

}
