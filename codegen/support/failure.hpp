#pragma once

#include <stdexcept>

// A subcommand that returns has succeeded. Any `std::exception` ends the command with its message
// and status 1, apart from the two below.
namespace codegen {

/// The command was called wrongly: status 2.
struct usage_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Ends the command with `status`. Whatever there was to say has been printed.
struct early_exit : std::exception {
  explicit early_exit(int exit_status) : status{exit_status} {}
  int status;
};

}
