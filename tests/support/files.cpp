#include "support/files.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace support {

std::string source_path(const std::string& relative) { return TILEHAL_SOURCE_DIR "/" + relative; }

std::string reference_path(const std::string& relative) {
  const char* folder = std::getenv("TILEHAL_REFERENCE_DIR");
  return folder != nullptr && *folder != '\0' ? folder + ("/" + relative)
                                              : source_path("tests/reference/" + relative);
}

std::string read_file(const std::string& path) {
  if (path.ends_with(".xz")) {
    const outcome unpacked = run({"xz", "--decompress", "--stdout", "--", path});
    if (unpacked.status != 0)
      throw std::runtime_error{unpacked.errors};
    return unpacked.output;
  }
  const std::ifstream file{path, std::ios::binary};
  if (!file)
    throw std::runtime_error{"cannot read " + path};
  return (std::ostringstream{} << file.rdbuf()).str();
}

std::vector<row> parse_tsv(const std::string& content) {
  std::string unix_lines = content;
  std::erase(unix_lines, '\r');
  std::istringstream lines{unix_lines};
  std::vector<std::string> names;
  std::vector<row> rows;
  std::string line, cell;
  std::getline(lines, line);
  for (std::istringstream cells{line}; std::getline(cells, cell, '\t');)
    names.push_back(cell);
  while (std::getline(lines, line)) {
    std::istringstream cells{line};
    row& entry = rows.emplace_back();
    for (const std::string& name : names)
      std::getline(cells, entry[name], '\t');
  }
  return rows;
}

outcome run(const std::vector<std::string>& command) {
  const scratch_folder folder;
  const std::string output = folder.path("output"), errors = folder.path("errors");
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (const std::string& word : command)
    arguments.push_back(const_cast<char*>(word.c_str()));
  arguments.push_back(nullptr);

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT, 0600);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, errors.c_str(), O_WRONLY | O_CREAT, 0600);
  pid_t child = 0;
  const int refused =
      posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (refused != 0)
    throw std::system_error{refused, std::generic_category(), "cannot run " + command[0]};

  int status = 0;
  waitpid(child, &status, 0);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read_file(output), read_file(errors)};
}

scratch_folder::scratch_folder()
    : path_{std::filesystem::temp_directory_path() / "tilehal-test-XXXXXX"} {
  if (mkdtemp(path_.data()) == nullptr)
    throw std::system_error{errno, std::generic_category(), "cannot make " + path_};
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string scratch_folder::path(const std::string& name) const { return path_ + "/" + name; }

std::string scratch_folder::write(const std::string& name, const std::string& content) const {
  const std::filesystem::path file = path(name);
  std::filesystem::create_directories(file.parent_path());
  std::ofstream{file, std::ios::binary} << content;
  return file;
}

}
