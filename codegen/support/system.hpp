#pragma once

#include <functional>
#include <string>
#include <string_view>

// The little that standard C++ cannot do. Beside the backends that map hardware, only system.cpp
// calls the operating system.
namespace codegen {

/// Makes the standard streams carry bytes unchanged, and a console show them as UTF-8.
void prepare_standard_streams();

/// Whether standard output is a terminal.
bool standard_output_is_terminal();

/// Takes the next piece of a file.
using piece_handler = std::function<void(std::string_view)>;

/// Passes the bytes of a file to `take` as they arrive, so that a pipe can be followed. "-" is
/// standard input. Throws if the file cannot be read.
void read_pieces(const std::string& path, const piece_handler& take);

}
