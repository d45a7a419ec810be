#include "read/sources.hpp"

#include "support/embedded_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

namespace codegen {
namespace {

namespace fs = std::filesystem;

std::vector<source> folder_sources(const std::string& folder, description::diagnostics& found) {
  std::error_code error;
  std::vector<std::string> files;
  for (const fs::directory_entry& entry : fs::directory_iterator{folder, error})
    if (!entry.is_directory() && !entry.path().filename().string().starts_with('.'))
      files.push_back(entry.path().generic_string());
  if (error)
    throw std::system_error{error, "cannot read " + folder};
  std::ranges::sort(files);

  std::vector<source> sources;
  const auto skip = [&](const std::string& file, const std::string& reason) {
    found.push_back({description::severity::note,
                     "file-skipped",
                     {},
                     description::text{"skipped ", file, ", which is no ", reason, " file"}});
  };
  for (const std::string& file : files) {
    if (fs::is_other(file, error)) // opening a pipe would wait for a writer
      skip(file, "regular");
    else if (const input_format* format = input_format_of(file))
      sources.push_back({file, format});
    else
      skip(file, input_extensions());
  }
  if (sources.empty())
    throw std::runtime_error{fmt::format("{} holds no {} file", folder, input_extensions())};
  return sources;
}

std::vector<source> input_sources(const std::string& input, std::vector<std::string>& folders,
                                  description::diagnostics& found) {
  // A built-in's name comes first, since generating it leaves a folder of that name behind.
  std::string builtin_names;
  for (const embedded_file& device : builtin_devices()) {
    if (device.name == input)
      return {{input + ".regs", input_format_of("built-in.regs"), device.text}};
    builtin_names.append(" ").append(device.name);
  }
  std::error_code error;
  if (fs::is_directory(input, error))
    return folder_sources(folders.emplace_back(input), found);
  if (const input_format* format = input_format_of(input))
    return {{input, format}};
  if (error)
    throw std::runtime_error{fmt::format("cannot read {}: {}; the built-in devices are:{}", input,
                                         error.message(), builtin_names)};
  throw std::runtime_error{fmt::format("{} is of no known format: unpack, save or rename it as {}",
                                       input, input_extensions())};
}

}

std::vector<source> find_sources(const std::vector<std::string>& inputs,
                                 std::vector<std::string>& folders,
                                 description::diagnostics& found) {
  std::vector<source> sources;
  std::set<std::string> seen;
  for (const std::string& input : inputs) {
    for (source& each : input_sources(input, folders, found)) {
      std::error_code absent;
      const fs::path real = fs::canonical(each.name, absent);
      if (seen.insert(absent || !each.builtin_text.empty() ? each.name : real.string()).second)
        sources.push_back(std::move(each));
    }
  }
  return sources;
}

}
