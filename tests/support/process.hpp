#pragma once

#include <string>
#include <vector>

namespace support {

/// What a program did.
struct outcome {
  int status = 0;     ///< its exit status, or -1 if it crashed or was killed
  std::string output; ///< the bytes of its standard output
  std::string errors; ///< the bytes of its standard error
};

/// What a program starts with, besides its arguments.
struct surroundings {
  std::string folder = ".";             ///< its current folder
  std::string input{};                  ///< the bytes of its standard input, which is a file
  std::vector<std::string> variables{}; ///< additions to its environment, each as NAME=VALUE
};

/// Runs a program and waits for it. It gets these UTF-8 arguments exactly, since no shell is
/// involved. Throws if the program cannot be started.
outcome run(const std::vector<std::string>& command, const surroundings& given = {});

}
