#include "sample.hpp"
#include "support/files.hpp"
#include "use_all.hpp"

#include <tilehal/description/names.hpp>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <set>

namespace {

namespace fs = std::filesystem;
using namespace tilehal::description;

/// An SVD file and its table, which may both be packed.
struct entry {
  std::string svd, table;
};

std::map<std::string, entry> entries_in(const std::string& folder) {
  std::map<std::string, entry> entries;
  for (const fs::path& file : fs::directory_iterator{support::reference_path("svd/" + folder)}) {
    const fs::path plain = file.extension() == ".xz" ? file.stem() : file.filename();
    if (plain.extension() == ".svd" || plain.extension() == ".tsv") {
      entry& found = entries[std::string{identifier(plain.stem().string()).view()}];
      (plain.extension() == ".svd" ? found.svd : found.table) = file;
    }
  }
  return entries;
}

/// The rows of a table, apart from Reserved fields, with access in the words that both have.
std::multiset<std::string> rows_of(const std::string& table) {
  std::multiset<std::string> rows;
  for (support::row& row : support::parse_tsv(table)) {
    field named;
    named.name = std::string_view{row["name"]}.substr(row["name"].rfind('.') + 1);
    if (is_reserved(named))
      continue;
    const std::string& access = row["access"];
    const bool read_only = access == "read-only" || access.starts_with("ro");
    const bool write_only =
        access == "write-only" || access == "writeOnce" || access.starts_with("wo");
    rows.insert(row["address"] + ' ' + row["width"] + ' ' + row["lsb"] + ' ' + row["bits"] +
                (read_only    ? " ro"
                 : write_only ? " wo"
                              : " rw"));
  }
  return rows;
}

std::string run_well(const std::vector<std::string>& command) {
  const support::outcome result = support::run(command);
  CHECK_MESSAGE(result.status == 0, result.errors.substr(0, 4000));
  return result.output;
}

void compile(const support::scratch_folder& folder, const std::vector<std::string>& arguments) {
  std::vector<std::string> command{COMPILER, "-std=gnu++20", "-I" + support::source_path("include"),
                                   "-I" + folder.path()};
  command.insert(command.end(),
                 {"-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow", "-Werror"});
  command.insert(command.end(), arguments.begin(), arguments.end());
  run_well(command);
}

/// Holds `list` to the entry's table, generates its header, and gives a program that uses it all.
std::string check_entry(const std::string& name, const entry& files,
                        const support::scratch_folder& folder, sample::use depth) {
  INFO(name);
  REQUIRE_MESSAGE((!files.svd.empty() && !files.table.empty()), "it lacks its file or its table");
  const std::string xml = support::read_file(files.svd), input = folder.write(name + ".svd", xml);
  const auto listed = rows_of(run_well({TILEHAL_COMMAND_PATH, "list", input, "--tsv"}));
  const auto expected = rows_of(support::read_file(files.table));
  std::vector<std::string> differences;
  std::ranges::set_symmetric_difference(listed, expected, std::back_inserter(differences));
  CHECK_FALSE(expected.empty());
  CHECK_MESSAGE(differences.empty(), differences.size(), " rows differ, such as ",
                differences.empty() ? "" : differences[0]);

  run_well({TILEHAL_COMMAND_PATH, "generate", input, "--as-stated", "--name", name, "-o",
            folder.path()});
  return sample::program_using_all(sample::loaded{xml}.result, name, depth);
}

}

TEST_CASE("each case matches its table, compiles, and passes its further checks") {
  const support::scratch_folder folder;
  std::string program =
      support::read_file(support::source_path("tests/codegen/read/svd/further_checks.inc"));
  for (const auto& [name, files] : entries_in("cases"))
    program += check_entry(name, files, folder, sample::use::members);
  compile(folder, {folder.write("cases.cpp", program), "-o", folder.path("cases")});
  run_well({folder.path("cases")});

  const std::string warnings =
      support::run({TILEHAL_COMMAND_PATH, "check", folder.path("enum_faults.svd")}).errors;
  CHECK(warnings.find("warning: BELL: TONE.LOUD.HARDER") != warnings.npos);
}

// Vendors' files are not part of the project: only TILEHAL_REFERENCE_DIR can supply them.
TEST_CASE("each vendor's file matches its table, and compiles") {
  if (support::skip_without_vendor_file(support::reference_path("svd/vendor")))
    return;
  for (const auto& [name, files] : entries_in("vendor")) {
    const support::scratch_folder folder;
    const std::string program = check_entry(name, files, folder, sample::use::modules);
    compile(folder, {"-fsyntax-only", folder.write("use.cpp", program)});
  }
}
