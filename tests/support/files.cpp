#include "support/files.hpp"

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <stdexcept>

namespace support {

std::string source_path(const std::string& relative) {
  // Under Wine, this adds the drive.
  static const std::string top = std::filesystem::absolute(TILEHAL_SOURCE_DIR).generic_string();
  return top + "/" + relative;
}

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

scratch_folder::scratch_folder() {
  std::random_device random;
  do {
    const std::string name = "tilehal-test-" + std::to_string(random());
    path_ = (std::filesystem::temp_directory_path() / name).generic_string();
  } while (!std::filesystem::create_directory(path_));
}

scratch_folder::~scratch_folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string scratch_folder::path(const std::string& name) const { return path_ + "/" + name; }

std::string scratch_folder::write(const std::string& name, const std::string& content) const {
  const std::filesystem::path file = path(name);
  std::filesystem::create_directories(file.parent_path());
  if (!(std::ofstream{file, std::ios::binary} << content << std::flush))
    throw std::runtime_error{"cannot write " + path(name)};
  return path(name);
}

}
