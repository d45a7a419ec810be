// Every address that the reference pages list must hold as a static_assert, through a generated
// header and through the reader in the compiler. The pages are scanned here without that reader.

#include "support/files.hpp"

#include <tilehal/description/names.hpp>

#include <doctest/doctest.h>

#include <filesystem>
#include <regex>
#include <set>

namespace {

std::string identifier(const std::string& name) {
  return std::string{tilehal::description::identifier(name).view()};
}

/// The assertions for one page. MODULE and REGISTER are macros that each path defines.
std::string assertions_for(const std::string& page, std::size_t& count) {
  static const std::regex heading{R"((\w+) \((\w+)\) Register)"};
  static const std::regex entry{R"((0x[0-9A-Fa-f_]+)[ \t|]*\((\w+?)(_(\d+)_(\d+))?\))"};
  std::smatch title;
  REQUIRE(std::regex_search(page, title, heading));
  const std::size_t from = page.find("Absolute Address"), to = page.find("Width", from);
  const std::string list = from == page.npos ? "" : page.substr(from, to - from);
  std::string out;
  for (std::sregex_iterator each{list.begin(), list.end(), entry}, end; each != end;
       ++each, ++count) {
    const std::smatch& found = *each;
    const std::string module = identifier(found[3].matched ? title[2] : found[2]);
    out.append("static_assert(tilehal::address(MODULE(").append(module).append("), REGISTER(");
    out.append(module).append(", ").append(identifier(title[1])).append(")");
    if (found[3].matched)
      out += ", {.column = " + found.str(4) + ", .row = " + found.str(5) + "}";
    out += ") == " + found.str(1) + ");\n";
  }
  CHECK_MESSAGE(out.empty() == list.empty(),
                "the list of addresses has no entry that this test can read");
  return out;
}

std::set<std::string> page_files() {
  std::set<std::string> files;
  for (const auto& entry : std::filesystem::directory_iterator{support::reference_path("pages")})
    if (entry.path().extension() == ".txt")
      files.insert(entry.path());
  return files;
}

void check_compiles(const support::scratch_folder& folder, const std::string& program,
                    std::size_t addresses) {
  const support::outcome compiled =
      support::run({COMPILER, "-std=c++20", "-fsyntax-only", "-I" + support::source_path("include"),
                    folder.write("addresses.cpp", program)});
  CHECK(compiled.errors.substr(0, 2000) == "");
  CHECK(compiled.status == 0);
  CHECK(addresses != 0);
  MESSAGE(addresses, " addresses asserted");
}

}

TEST_CASE("every listed address holds through the generated header") {
  const support::scratch_folder folder;
  std::vector<std::string> command{TILEHAL_COMMAND_PATH, "generate", "--name", "manual", "-o",
                                   folder.path()};
  std::string program = "#include <tilehal/tilehal.hpp>\n#include \"manual.hpp\"\n"
                        "#define MODULE(m) manual::m\n#define REGISTER(m, r) manual::m.r\n";
  std::size_t addresses = 0;
  for (const std::string& file : page_files()) {
    command.push_back(file);
    program += assertions_for(support::read_file(file), addresses);
  }
  const support::outcome generated = support::run(command);
  REQUIRE_MESSAGE(generated.status == 0, generated.errors);
  check_compiles(folder, program, addresses);
}

TEST_CASE("every listed address holds through the reader in the compiler") {
  std::string program = "#include <tilehal/tilehal.hpp>\n#include <tilehal/embed/pages.hpp>\n"
                        "using namespace tilehal::literals;\n"
                        "#define MODULE(m) manual[#m \"\"_name]\n"
                        "#define REGISTER(m, r) MODULE(m)[#r \"\"_name]\n";
  const std::set<std::string> files = page_files();
  std::size_t addresses = 0, pair = 0;
  for (auto file = files.begin(); file != files.end(); ++pair) { // two pages to an evaluation
    const std::string a = support::read_file(*file++);
    const std::string b = file == files.end() ? a : support::read_file(*file++);
    program += "namespace pair" + std::to_string(pair) + " {\n";
    program.append("constexpr char a[] = R\"page(").append(a).append(")page\";\n");
    program.append("constexpr char b[] = R\"page(").append(b).append(")page\";\n");
    program += "constexpr auto manual = tilehal::embed::pages<a, b>;\n";
    program += assertions_for(a, addresses);
    program += assertions_for(b, addresses) + "}\n";
  }
  check_compiles(support::scratch_folder{}, program, addresses);
}
