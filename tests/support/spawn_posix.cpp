#include "support/spawn.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <system_error>

#ifdef __APPLE__
extern char** environ;
#endif

namespace support {
namespace {

std::vector<char*> null_terminated(const std::vector<std::string>& words) {
  std::vector<char*> pointers;
  pointers.reserve(words.size() + 1);
  for (const std::string& word : words)
    pointers.push_back(const_cast<char*>(word.c_str()));
  pointers.push_back(nullptr);
  return pointers;
}

}

std::vector<std::string> own_environment() {
  std::vector<std::string> variables;
  for (char** each = environ; *each != nullptr; ++each)
    variables.emplace_back(*each);
  return variables;
}

int spawn_and_wait(const std::vector<std::string>& command,
                   const std::vector<std::string>& environment, const std::string& folder,
                   const standard_files& files) {
  // Not every C library can spawn a program in another folder, so the child inherits it.
  const std::filesystem::path own_folder = std::filesystem::current_path();
  std::filesystem::current_path(folder);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, files.input.c_str(), O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, files.output.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files.errors.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int refused =
      posix_spawnp(&child, command[0].c_str(), &actions, nullptr, null_terminated(command).data(),
                   null_terminated(environment).data());
  posix_spawn_file_actions_destroy(&actions);
  std::filesystem::current_path(own_folder);
  if (refused != 0)
    throw std::system_error{refused, std::generic_category(), "cannot run " + command[0]};

  int status = 0;
  waitpid(child, &status, 0);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

}
