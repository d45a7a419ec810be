// Rules that the source tree as a whole keeps.
#include "support/files.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace fs = std::filesystem;

namespace {

/// The content of each file below `folder`, by its path from there.
std::map<std::string, std::string> files_below(const fs::path& folder) {
  std::map<std::string, std::string> files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator{folder})
    if (entry.is_regular_file())
      files[entry.path().lexically_relative(folder)] = support::read_file(entry.path());
  return files;
}

std::vector<std::string> lines_of(const std::string& content) {
  std::vector<std::string> lines;
  std::istringstream stream{content};
  for (std::string line; std::getline(stream, line);)
    lines.push_back(line);
  return lines;
}

std::string without_indentation(const std::vector<std::string>& lines) {
  std::string joined = "\n";
  for (const std::string& line : lines)
    joined += line.substr(std::min(line.find_first_not_of(' '), line.size())) + '\n';
  return joined;
}

std::string top_folder(const std::string& path) { return path.substr(0, path.find('/')); }

std::map<std::string, std::string> manual() {
  std::map<std::string, std::string> pages;
  for (auto& [name, content] : files_below(support::source_path("docs")))
    pages["docs/" + name] = std::move(content);
  for (const char* name : {"README.md", "CONTRIBUTING.md"})
    pages[name] = support::read_file(support::source_path(name));
  return pages;
}

bool is_in_name(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_';
}

/// The names, numbers and single marks of C++ text, without its comments and literals.
std::vector<std::string> tokens_of(const std::string& code) {
  std::vector<std::string> tokens;
  for (std::size_t at = 0, end = 1; at < code.size(); at = end++) {
    const char first = code[at];
    if (code.compare(at, 2, "//") == 0) {
      end = std::min(code.find('\n', at), code.size());
    } else if (first == '"' || first == '\'') {
      while (end < code.size() && code[end] != first)
        end += code[end] == '\\' ? 2U : 1U;
      ++end;
    } else if (first != ' ' && first != '\n') {
      while (is_in_name(first) && (is_in_name(code[end]) || code[end] == '\''))
        ++end;
      tokens.push_back(code.substr(at, end - at));
    }
  }
  return tokens;
}

/// The classes, enums, aliases and concepts that a header defines in namespaces other than
/// `detail`.
std::set<std::string> public_types_of(const std::string& header) {
  std::set<std::string> types;
  std::vector<bool> is_public{true}; // for each brace that is open
  bool opens_public_namespace = false;
  std::string name;
  std::string_view defining_marks; // the marks that would show `name` to be a type's definition
  for (const std::string& token : tokens_of(header)) {
    if (token == "struct" || token == "class" || token == "enum") {
      defining_marks = "{:";
    } else if (token == "using" || token == "concept") {
      defining_marks = "=";
    } else if (is_in_name(token[0])) {
      name = token;
    } else if (token != "[" && token != "]") {
      if (is_public.back() && defining_marks.find(token) != std::string::npos)
        types.insert(name);
      defining_marks = {};
    }
    if (token == "{")
      is_public.push_back(is_public.back() && opens_public_namespace);
    else if (token == "}")
      is_public.pop_back();
    if (token == "namespace" || token == "detail" || token == "{" || token == ";")
      opens_public_namespace = token == "namespace";
  }
  return types;
}

}

TEST_CASE("the checked-in device headers are what the generator gives") {
  const support::scratch_folder fresh;
  for (const auto& entry : fs::directory_iterator{support::source_path("codegen/devices")})
    REQUIRE(support::run({TILEHAL_COMMAND, "generate", entry.path(), "--strict", "--name",
                          entry.path().stem(), "-o", fresh.path()})
                .status == 0);
  auto checked_in = files_below(support::source_path("include/tilehal/devices"));
  const auto generated = files_below(fresh.path());
  CHECK(checked_in.size() == generated.size());
  for (const auto& entry : generated) {
    const bool same = checked_in[entry.first] == entry.second;
    CHECK_MESSAGE(same, entry.first, " is stale: run scripts/regenerate");
  }
}

TEST_CASE("each folder of the library includes only what the architecture allows") {
  const std::set<std::string> below_engines{"description", "access", "embed",  "backend",
                                            "devices",     "tile",   "ckernel"};
  const std::map<std::string, std::set<std::string>> allowed{{"core", {}},
                                                             {"description", {}},
                                                             {"access", {}},
                                                             {"tile", {}},
                                                             {"embed", {"description", "access"}},
                                                             {"backend", {"description", "access"}},
                                                             {"devices", {"access"}},
                                                             {"ckernel", {"tile"}},
                                                             {"vendor", {"ckernel", "tile"}},
                                                             {"aie", below_engines},
                                                             {"tensix", below_engines}};
  const std::string ours = "#include <tilehal/";
  for (const auto& entry : files_below(support::source_path("include/tilehal"))) {
    const std::string& path = entry.first;
    const std::string from = top_folder(path);
    for (const std::string& line : lines_of(entry.second)) {
      if (from == path || !line.starts_with(ours))
        continue;
      const std::string included = line.substr(ours.size());
      const std::string to = included == "tilehal.hpp>" ? "backend" : top_folder(included);
      CHECK_MESSAGE((to == from || to == "core" || allowed.at(from).contains(to)), path, ": ",
                    line);
      // A model that checks a driver shares nothing with it, nor with its map.
      if (path.starts_with(from + "/model/"))
        CHECK_MESSAGE((to != "devices" && (to != from || included.starts_with(from + "/model/"))),
                      path, ": ", line);
    }
  }
}

TEST_CASE("only the header for Hana needs Boost") {
  for (const char* folder : {"include", "codegen"})
    for (const auto& entry : files_below(support::source_path(folder)))
      CHECK_MESSAGE((entry.second.find("#include <boost/") != std::string::npos) ==
                        (entry.first == "tilehal/access/hana.hpp"),
                    entry.first);
}

TEST_CASE("the command's readers and writers include no other format's files") {
  const std::set<std::string> shared_by_readers{"read/xml", "read/expression"};
  const std::string ours = "#include \"";
  for (const auto& entry : files_below(support::source_path("codegen"))) {
    const std::string& path = entry.first;
    const std::string side = top_folder(path), folder = fs::path{path}.parent_path();
    if (side == "commands" || path == side + "/formats.cpp")
      continue;
    for (const std::string& line : lines_of(entry.second)) {
      if (!line.starts_with(ours + "read/") && !line.starts_with(ours + "write/"))
        continue;
      const std::string included = fs::path{line.substr(ours.size())}.parent_path();
      const bool is_shared =
          included == side || (side == "read" && shared_by_readers.contains(included));
      // The bring-up commands borrow `read_file`.
      CHECK_MESSAGE((included == folder || is_shared || (side == "bringup" && included == "read")),
                    path, ": ", line);
    }
  }
}

TEST_CASE("every C++ or Meson sample in the manual is a piece of a program that the tests run") {
  const std::string mark = "<!-- from: ";
  for (const auto& page : manual()) {
    const std::vector<std::string> lines = lines_of(page.second);
    for (std::size_t i = 1; i < lines.size(); ++i) {
      const std::string& origin = lines[i - 1];
      if (lines[i] != "```cpp" && lines[i] != "```meson")
        continue;
      INFO(page.first, ":", i + 1);
      REQUIRE(origin.starts_with(mark));
      std::vector<std::string> sample;
      while (lines.at(++i) != "```")
        sample.push_back(lines[i]);
      const std::string source = support::read_file(
          support::source_path(origin.substr(mark.size(), origin.rfind(" -->") - mark.size())));
      CHECK(without_indentation(lines_of(source)).find(without_indentation(sample)) !=
            std::string::npos);
    }
  }
}

TEST_CASE("every link between the manual's pages leads somewhere, and the README lists them all") {
  const auto pages = manual();
  for (const auto& page : pages) {
    const std::string& text = page.second;
    for (std::size_t at = text.find("]("); at != text.npos; at = text.find("](", at + 1)) {
      const std::string target = text.substr(at + 2, text.find_first_of("#)", at) - at - 2);
      if (target.ends_with(".md") && !target.starts_with("http"))
        CHECK_MESSAGE(fs::exists(fs::path{support::source_path(page.first)}.parent_path() / target),
                      page.first, ": ", target);
    }
    if (page.first != "README.md")
      CHECK_MESSAGE(pages.at("README.md").find('(' + page.first + ')') != text.npos, page.first);
  }
}

TEST_CASE("every public type of typed access and the backends is on a page of the manual") {
  std::set<std::string> shown;
  for (const auto& page : files_below(support::source_path("docs"))) {
    std::istringstream text{page.first.ends_with(".md") ? page.second : ""};
    for (std::string prose, code; std::getline(text, prose, '`') && std::getline(text, code, '`');)
      for (const std::string& token : tokens_of(code))
        shown.insert(token);
  }
  std::set<std::string> all;
  for (const char* folder : {"core", "access", "backend", "embed"})
    for (const auto& header :
         files_below(fs::path{support::source_path("include/tilehal")} / folder))
      for (const std::string& type : public_types_of(header.second)) {
        CHECK_MESSAGE(shown.contains(type), header.first, ": put ", type,
                      " in docs/api.md, or move it to detail");
        all.insert(type);
      }
  for (const char* known : {"bounded", "write_effect", "handle", "backend", "wait_result", "mock"})
    CHECK_MESSAGE(all.contains(known), "the search for types missed ", known);
}
