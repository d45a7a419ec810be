#include "write/depfile.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <set>
#include <sstream>
#include <stdexcept>

namespace codegen {
namespace {

namespace fs = std::filesystem;

/// Make takes these for its own syntax, and no escape suits both it and Ninja.
constexpr std::string_view unspellable = "=;|\t\r\n";

/// Ninja before 1.12 ends a name at these. It then rebuilds every time, which is slow but safe.
constexpr std::string_view awkward = "'\"&?*<>^`";

/// `file`, spelt from the current folder if that avoids a character in `refused` or `avoided`.
std::string spelling_of(const fs::path& file, std::string_view refused, std::string_view avoided) {
  const auto has_any = [](const std::string& path, std::string_view characters) {
    return path.find_first_of(characters) != path.npos;
  };
  std::string path = file.generic_string();
  if (has_any(path, refused) || has_any(path, avoided))
    if (const std::string near = fs::proximate(file).generic_string();
        has_any(path, refused) || !(has_any(near, refused) || has_any(near, avoided)))
      path = near;
  // To Make, "a(b)" is a member of an archive, and a last backslash escapes what follows it.
  if (path.ends_with(')') && fs::is_directory(path))
    path += "/.";
  if (has_any(path, refused) || path.ends_with(')') || path.ends_with('\\'))
    throw std::runtime_error{fmt::format(
        "a depfile cannot name '{}', since Make would misread its '{}'; rename it", path,
        has_any(path, refused) ? path[path.find_first_of(refused)] : path.back())};
  return path;
}

std::string escaped(const std::string& path) {
  std::string result = fs::path{path}.root_name().generic_string(); // a drive keeps its colon
  std::size_t backslashes = 0; // those just before the present character
  for (const char each : path.substr(result.size())) {
    if (each == ' ' || each == '#' || each == ':')
      result.append(backslashes + 1, '\\');
    else if (each == '$')
      result += '$';
    result += each;
    backslashes = each == '\\' ? backslashes + 1 : 0;
  }
  return result;
}

/// Make takes a target with `%` for a pattern.
std::string target_word(const fs::path& target) {
  return escaped(spelling_of(target, std::string{unspellable} + '%', ""));
}

}

std::string write_depfile(const std::string& target, const std::vector<std::string>& files) {
  std::string rule = target_word(target) + ':', empty_rules;
  for (const std::string& file : files) {
    const std::string word = escaped(spelling_of(file, unspellable, awkward));
    rule += " \\\n  " + word;
    empty_rules += word + ":\n";
  }
  return rule + '\n' + empty_rules;
}

replacement_rule depfile_of(const std::string& target) {
  return [target](std::string_view start) {
    // Escapes are dropped from both names, and either may be spelt from another folder.
    const auto identity = [](std::string word) {
      std::erase_if(word, [](char each) { return each == '\\' || each == '$'; });
      fs::path file = fs::absolute("./" / fs::path{word}).lexically_normal();
      return file.extension() == ".stamp" ? file.replace_extension(".hpp") : file;
    };
    std::istringstream lines{std::string{start}};
    std::string line;
    std::getline(lines, line);
    bool is_own = (line.ends_with(':') || line.ends_with(": \\")) &&
                  identity(line.substr(0, line.rfind(':'))) == identity(target_word(target));
    // A Makefile may start with the same target, but it has more than an empty rule for each file.
    std::set<std::string> empty_rules;
    while (is_own && line.ends_with(" \\") && std::getline(lines, line)) {
      is_own = line.starts_with("  ");
      if (is_own)
        empty_rules.insert(line.substr(2, line.ends_with(" \\") ? line.size() - 4 : line.npos) +
                           ':');
    }
    while (is_own && std::getline(lines, line))
      is_own = empty_rules.contains(line);
    return is_own ? "" : foreign_file;
  };
}

}
