#pragma once

#include <string>
#include <string_view>

// Tells a user who gave a sound AI Engine binary in the wrong way which is the right one.
namespace codegen::bringup {

/// The `--format` that reads `content` without an error: "cdo", "transaction", or else nothing.
std::string_view binary_format_of(std::string_view content);

/// The `--format` that reads the binary at `path`, or nothing. It takes no byte from a pipe.
std::string_view binary_format_at(const std::string& path);

/// Throws an error that says to read `file` as `format`, unless that is empty.
void redirect_to_format(const std::string& file, std::string_view format);

/// Throws an error that shows how to list `input`, if it is such a binary and so no description.
void refuse_binary_as_device(const std::string& input);

}
