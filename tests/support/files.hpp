#pragma once

#include "support/process.hpp"
#include "support/skip.hpp"

#include <map>
#include <string>
#include <vector>

// Paths here are UTF-8, and have forward slashes on every system.
namespace support {

/// The path of `relative` in the project's source folder.
std::string source_path(const std::string& relative);

/// The path of `relative` in TILEHAL_REFERENCE_DIR, or in tests/reference when that is not set.
std::string reference_path(const std::string& relative);

/// The bytes of a file, unpacked if its name ends in ".xz". Throws if it cannot be read.
std::string read_file(const std::string& path);

/// One row of a table, by the names in its header row.
using row = std::map<std::string, std::string>;

/// The rows of tab-separated text that starts with a header row.
std::vector<row> parse_tsv(const std::string& content);

/// A new empty folder, removed with this object.
class scratch_folder {
public:
  scratch_folder();
  scratch_folder(const scratch_folder&) = delete;
  scratch_folder& operator=(const scratch_folder&) = delete;
  ~scratch_folder();

  /// The path of `name` in the folder.
  [[nodiscard]] std::string path(const std::string& name = "") const;

  /// Writes the file `name`, with any folders above it, and gives its path.
  std::string write(const std::string& name, const std::string& content) const;

private:
  std::string path_;
};

}
