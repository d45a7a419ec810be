#include "support/output.hpp"

#include "support/text_decoder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <random>

namespace codegen {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void cannot_write(const fs::path& name,
                               std::error_code reason = {errno, std::generic_category()}) {
  throw std::system_error{reason, "cannot write " + name.generic_string()};
}

/// At most `most` bytes from the start of a file; none if it cannot be read.
std::string first_bytes(const fs::path& file, std::size_t most) {
  std::string start(most, '\0');
  std::ifstream stream{file, std::ios::binary};
  start.resize(static_cast<std::size_t>(stream.read(start.data(), std::ssize(start)).gcount()));
  return start;
}

/// Why `rule` keeps `file`. Version control may have changed its line ends, or an editor its mark.
std::string reason_to_keep(const fs::path& file, const replacement_rule& rule) {
  constexpr std::size_t most_bytes = std::size_t{1} << 16;
  const std::string bytes = first_bytes(file, most_bytes);
  std::string start{text_decoder{}.decode(bytes)};
  if (const std::size_t end = start.rfind('\n'); bytes.size() == most_bytes && end != start.npos)
    start.resize(end + 1); // a rule cannot judge a line that the read has cut
  std::erase(start, '\r');
  return rule(start);
}

void store(const fs::path& file, std::string_view content, const fs::path& shown_name) {
  std::ofstream stream{file, std::ios::binary | std::ios::app};
  stream << content;
  stream.close();
  if (!stream)
    cannot_write(shown_name);
}

/// Whether `file` stands for a descriptor that is open, as /proc/12/fd/1 and /dev/fd/1 do.
bool is_descriptor(const fs::path& file) {
  const std::string folder = file.parent_path().generic_string();
  return folder == "/dev/fd" || (folder.starts_with("/proc/") && folder.ends_with("/fd"));
}

/// Where `name` leads through any links, even if nothing is there yet. It stops at a descriptor,
/// since the file behind one belongs to whoever opened it.
fs::path behind_links(const fs::path& name) {
  constexpr int most_links = 40;
  std::error_code error, absent;
  fs::path file = fs::absolute(name);
  for (int links = 0; links < most_links; ++links) {
    file = fs::weakly_canonical(file.parent_path(), error) / file.filename();
    if (error)
      cannot_write(name, error);
    if (is_descriptor(file) || !fs::is_symlink(file, absent))
      return file;
    file = file.parent_path() / fs::read_symlink(file);
  }
  cannot_write(name, std::make_error_code(std::errc::too_many_symbolic_link_levels));
}

/// Files that are written beside their targets, and take their places only when all are written.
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

  enum class if_same { leave, rewrite };

  void add(const fs::path& name, std::string_view content, const replacement_rule& rule,
           if_same choice = if_same::leave) {
    const fs::path target = behind_links(name);
    std::error_code error;
    fs::create_directories(target.parent_path(), error);
    if (error)
      cannot_write(name, error);
    const fs::file_status old = fs::status(target, error);
    if (!fs::status_known(old))
      cannot_write(name, error);
    if (fs::is_directory(old))
      cannot_write(name, std::make_error_code(std::errc::is_a_directory));
    if (fs::exists(old)) {
      if (!fs::is_regular_file(old))
        throw std::runtime_error{name.generic_string() + ' ' + foreign_file};
      const std::uintmax_t size = fs::file_size(target);
      if (choice == if_same::leave && size == content.size() &&
          first_bytes(target, content.size()) == content)
        return;
      if (const std::string reason = size == 0 ? "" : reason_to_keep(target, rule); !reason.empty())
        throw std::runtime_error{name.generic_string() + ' ' + reason};
    }

    const fs::path draft =
        target.parent_path() / fmt::format(".tilehal-{:08x}-{}", run_, moves_.size());
    moves_.push_back({draft, target});
    store(draft, content, name);
    if (fs::exists(old))
      fs::permissions(draft, old.permissions(), error); // some file systems have none
  }

  /// The first file goes last. That is the one whose age tells a build that the run was completed.
  void commit() {
    for (std::error_code error; !moves_.empty(); moves_.pop_back()) {
      fs::rename(moves_.back().draft, moves_.back().target, error);
      if (error)
        cannot_write(moves_.back().target, error);
    }
  }

private:
  struct move {
    fs::path draft, target;
  };
  unsigned run_ = std::random_device{}(); ///< keeps apart the drafts of runs that share a folder
  std::vector<move> moves_;
};

void require_below(const fs::path& relative) {
  constexpr std::size_t longest_name = 255;
  const auto climbs = [](const fs::path& part) { return part == ".."; };
  if (relative.empty() || relative.has_root_path() || std::ranges::any_of(relative, climbs))
    throw std::runtime_error{"'" + relative.generic_string() + "' would leave the output folder"};
  if (relative.filename().string().size() > longest_name)
    cannot_write(relative, std::make_error_code(std::errc::filename_too_long));
}

}

replacement_rule marked_by(std::string_view mark) {
  return [mark](std::string_view start) { return start.starts_with(mark) ? "" : foreign_file; };
}

void write_headers(const std::string& folder, const std::string& name,
                   const std::map<std::string, std::string>& files) {
  require_below(name);
  const replacement_rule rule = marked_by(generated_mark);
  staged_files staged;
  for (const auto& [relative, content] : files) {
    require_below(relative);
    staged.add(fs::path{folder} / relative, content, rule);
  }
  staged.commit();

  std::error_code absent;
  for (const fs::path& file : fs::directory_iterator{fs::path{folder} / name, absent})
    if (file.extension() == ".hpp" && !files.contains(name + '/' + file.filename().string()) &&
        fs::is_regular_file(file, absent) && reason_to_keep(file, rule).empty())
      fs::remove(file);
}

void write_file(const std::string& path, std::string_view content, const replacement_rule& rule) {
  if (path.empty() || path == "-")
    return write_standard_output(content);
  const fs::path target = behind_links(path);
  if (is_descriptor(target) && target.filename() == "1")
    return write_standard_output(content);
  if (std::error_code absent;
      is_descriptor(target) || fs::is_fifo(target, absent) || fs::is_character_file(target, absent))
    return store(target, content, path);
  staged_files staged;
  staged.add(path, content, rule);
  staged.commit();
}

void write_stamp(const std::string& path, std::string_view content) {
  staged_files staged;
  staged.add(path, content, marked_by(generated_mark), staged_files::if_same::rewrite);
  staged.commit();
}

void require_not_an_input(const std::string& output, const std::vector<std::string>& inputs) {
  std::error_code absent;
  for (const std::string& input : inputs)
    if (output != "-" && fs::equivalent(output, input, absent))
      throw std::runtime_error{
          ("writing " + output).append(" would destroy the input ").append(input)};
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
