#pragma once

#include "support/input_options.hpp"

#include <tilehal/description/diagnostic.hpp>

#include <string>

namespace codegen {

namespace description = tilehal::description;

/// `found` as compilers print it, a line each. Past the first few of a kind, it gives their count.
std::string format_diagnostics(const description::diagnostics& found, const input_options& options);

/// Prints `found` to standard error. Throws `early_exit` with status 1 if it holds an error, or a
/// warning under `--strict`.
void report(const description::diagnostics& found, const input_options& options);

}
