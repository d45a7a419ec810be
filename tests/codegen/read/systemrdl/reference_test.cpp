#include "codegen/read/reference_table.hpp"

#include <set>
#include <sstream>

namespace {

namespace fs = std::filesystem;
using reference::words;

std::string data(const std::string& path) { return support::reference_path("systemrdl/" + path); }

/// `list` gives no sizes, so each window's is looked for in what `convert` writes.
void check_windows(const std::string& design, const words& inputs) {
  std::string regs;
  for (support::row& window : reference::table_at(data("windows"))) {
    if (window["design"] != design)
      continue;
    regs = regs.empty() ? reference::tilehal({"convert"}, inputs) : regs;
    const std::string path = window["name"], last = path.substr(path.rfind('.') + 1);
    const std::string name = last.substr(0, last.find('['));
    if (regs.find("cluster " + name + ' ') != regs.npos) // a mem with virtual registers
      continue;
    const std::size_t size = regs.find(" window ", regs.find("register " + name));
    REQUIRE_MESSAGE(size != regs.npos, path);
    std::string digits = regs.substr(size + 8, 24);
    std::erase(digits, '_');
    CHECK_MESSAGE(std::stoull(digits, nullptr, 0) == std::stoull(window["bytes"], nullptr, 0),
                  path);
  }
}

}

TEST_CASE("each case and design matches its table, and its header compiles") {
  reference::headers headers;
  const auto check = [&](const std::string& folder, const std::string& name, const words& inputs) {
    INFO(name);
    const auto table = reference::table_at(data(folder + name));
    REQUIRE_FALSE(table.empty());
    const std::string& first = table[0].at("name");
    reference::check_list(inputs, table, first.substr(0, first.find('.')));
    check_windows(name, inputs);
    headers.add(name, inputs);
  };
  std::set<fs::path> cases;
  for (const fs::path& file : fs::directory_iterator{data("cases")})
    if (file.extension() == ".rdl")
      cases.insert(file);
  CHECK(cases.size() >= 19);
  for (const fs::path& file : cases)
    check("cases/", file.stem(), {file});

  // Others' designs are not part of the project: only TILEHAL_REFERENCE_DIR can supply them.
  if (!support::skip_without_vendor_file(data("index.tsv"))) {
    for (support::row& design : reference::table_at(data("index"))) {
      words inputs{"--top", design["top"]};
      std::istringstream files{design["files"]};
      for (std::string file; files >> file;)
        inputs.push_back(data("designs/" + design["name"] + '/' + file));
      check("designs/", design["name"], inputs);
    }
  }
  headers.compile();
}

TEST_CASE("each faulty file is refused at its line") {
  const auto faults = reference::table_at(data("cases/faulty/index"));
  CHECK_FALSE(faults.empty());
  for (const support::row& each : faults) {
    const std::string file = data("cases/faulty/" + each.at("file"));
    const support::outcome result = support::run({TILEHAL_COMMAND_PATH, "list", file});
    CHECK(result.status == 1);
    CHECK_MESSAGE(result.errors.starts_with(file + ':' + each.at("line") + ':'), result.errors);
  }
}

TEST_CASE("the grid lands as its .regs file says") {
  const auto listed = [](const std::string& file) {
    return reference::tilehal({"list", "--tsv"}, {data("cases/" + file)});
  };
  CHECK(listed("tile_grid.rdl") == listed("tile_grid.regs"));
}

TEST_CASE("the command's flags reach the reader, and its depfile names an included file") {
  const support::scratch_folder folder;
  const std::string included = folder.write("types/word.rdl", "reg word_t { field {} f[`BITS]; };");
  const words inputs{folder.write("soc.rdl",
                                  "`include \"word.rdl\"\n"
                                  "addrmap soc #(longint AT = 0) { word_t word @ AT; };\n"
                                  "addrmap last { word_t other; };"),
                     "-I",
                     folder.path("types"),
                     "-DBITS=5",
                     "--top",
                     "soc",
                     "-P",
                     "AT=4*4"};
  CHECK(reference::tilehal({"list", "--tsv"}, inputs)
            .ends_with("\n0x10\t32\t0\t5\trw\tsoc.word.f\n"));
  reference::tilehal(
      {"generate", "--name", "soc", "-o", folder.path("out"), "--depfile", folder.path("d")},
      inputs);
  CHECK(support::read_file(folder.path("d")).find(included) != std::string::npos);

  reference::words misspelt = {TILEHAL_COMMAND_PATH, "list", "-I", folder.path("tipes")};
  misspelt.insert(misspelt.end(), inputs.begin(), inputs.end());
  CHECK(support::run(misspelt).errors.find("tipes is not a folder") != std::string::npos);
}
