#pragma once

#include <string>
#include <vector>

// The part of `run` that each operating system has its own version of.
namespace support {

/// The paths of existing files, which become a program's standard streams.
struct standard_files {
  std::string input;
  std::string output;
  std::string errors;
};

/// This program's environment, each variable as NAME=VALUE.
std::vector<std::string> own_environment();

/// Runs a program in `folder`, and returns its exit status, or -1 if it crashed or was killed.
int spawn_and_wait(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment, const std::string& folder,
                   const standard_files& files);

}
