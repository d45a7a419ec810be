#include "output.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <vector>

namespace codegen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const std::string& name, int reason = errno) {
  throw std::system_error{reason, std::generic_category(), "cannot write " + name};
}

bool starts_with(const fs::path& file, std::string_view expected) {
  std::string start(expected.size(), '\0');
  return std::ifstream{file, std::ios::binary}.read(start.data(), std::ssize(start)) &&
         start == expected;
}

void store(const fs::path& file, std::string_view content, const std::string& shown_name) {
  std::ofstream stream{file, std::ios::binary};
  stream << content;
  stream.close();
  if (!stream)
    cannot_write(shown_name);
}

/// Files that are written beside their targets, and take their places together or not at all.
class staged_files {
public:
  staged_files() = default;
  staged_files(const staged_files&) = delete;
  staged_files& operator=(const staged_files&) = delete;

  ~staged_files() {
    std::error_code ignored;
    for (const move& each : moves_)
      fs::remove(each.draft, ignored);
  }

  void add(const fs::path& name, std::string_view content) {
    std::error_code error;
    const fs::path target = fs::weakly_canonical(fs::absolute(name), error); // through any link
    if (!error)
      fs::create_directories(target.parent_path(), error);
    if (error)
      cannot_write(name, error.value());
    if (fs::is_directory(target))
      cannot_write(name, EISDIR);
    if (fs::file_size(target, error) == content.size() && starts_with(target, content))
      return;

    const std::string draft =
        ".tilehal-" + std::to_string(getpid()) + "-" + std::to_string(moves_.size());
    moves_.push_back({target.parent_path() / draft, target});
    store(moves_.back().draft, content, name);
  }

  void commit() {
    for (const move& each : moves_)
      if (std::rename(each.draft.c_str(), each.target.c_str()) != 0)
        cannot_write(each.target);
    moves_.clear();
  }

private:
  struct move {
    fs::path draft, target;
  };
  std::vector<move> moves_;
};

void require_below(const fs::path& relative) {
  const auto climbs = [](const fs::path& part) { return part == ".."; };
  if (relative.empty() || relative.is_absolute() || std::ranges::any_of(relative, climbs))
    throw std::runtime_error{"'" + relative.string() + "' would leave the output folder"};
  if (relative.filename().native().size() > NAME_MAX)
    cannot_write(relative, ENAMETOOLONG);
}

}

void write_headers(const std::string& folder, const std::string& name,
                   const std::map<std::string, std::string>& files) {
  require_below(name);
  staged_files staged;
  for (const auto& [relative, content] : files) {
    require_below(relative);
    staged.add(fs::path{folder} / relative, content);
  }
  staged.commit();

  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator{fs::path{folder} / name, absent})
    if (file.extension() == ".hpp" && !files.contains(name / file.filename()) &&
        starts_with(file, generated_mark))
      fs::remove(file);
}

void write_file(const std::string& path, std::string_view content) {
  if (path.empty() || path == "-")
    return write_standard_output(content);
  if (std::error_code absent; fs::is_other(path, absent)) // a pipe or a device is not replaced
    return store(path, content, path);
  staged_files staged;
  staged.add(path, content);
  staged.commit();
}

void write_standard_output(std::string_view content) {
  if (!content.empty() && std::fwrite(content.data(), content.size(), 1, stdout) != 1)
    cannot_write("to standard output");
}

void flush_standard_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    cannot_write("to standard output");
}

}
