#pragma once

#include "support/files.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

// What reference.systemrdl and reference.ipxact share. Their targets define TILEHAL_COMMAND_PATH
// and COMPILER.
namespace reference {

using words = std::vector<std::string>;

/// Runs the command with `arguments`, then `inputs`. It must succeed.
inline std::string tilehal(words arguments, const words& inputs) {
  arguments.insert(arguments.begin(), TILEHAL_COMMAND_PATH);
  arguments.insert(arguments.end(), inputs.begin(), inputs.end());
  const support::outcome result = support::run(arguments);
  CHECK_MESSAGE(result.status == 0, result.errors.substr(0, 2000));
  return result.output;
}

/// The rows of the table `path`.tsv, which may be packed.
inline std::vector<support::row> table_at(const std::string& path) {
  const bool is_plain = std::filesystem::exists(path + ".tsv");
  return support::parse_tsv(support::read_file(path + (is_plain ? ".tsv" : ".tsv.xz")));
}

/// A name as the tables spell it: under the top addrmap, if there is one, and with `[c][r]`.
inline std::string table_name(std::string name, const std::string& top) {
  if (const std::size_t comma = name.find(','); !top.empty() && comma != name.npos)
    name.replace(comma, 1, "][");
  return top.empty() || name.starts_with(top + '.') ? name : top + '.' + name;
}

/// A SystemRDL table gives `sw`, `onread` and `onwrite`, but not the effects of strobes like
/// `swacc`.
inline std::string without_strobes(std::string access) {
  if (access.ends_with(" rexternal"))
    access.resize(access.rfind(' '));
  return access;
}

/// Holds every column of `list --tsv --resets` to a table.
inline void check_list(const words& inputs, const std::vector<support::row>& table,
                       const std::string& top = "") {
  const auto lines = [&](const std::vector<support::row>& rows) {
    words result;
    for (support::row each : rows) {
      // The tables have no row for the window beside a mem's virtual registers.
      if (!top.empty() && each["name"].ends_with(".entries"))
        continue;
      std::string& line = result.emplace_back(table_name(each["name"], top));
      if (!top.empty())
        each["access"] = without_strobes(each["access"]);
      for (const char* column : {"address", "width", "lsb", "bits", "access", "reset"})
        line.append(" | ").append(each[column]);
    }
    std::ranges::sort(result);
    return result;
  };
  REQUIRE_FALSE(table.empty());
  words differences;
  std::ranges::set_symmetric_difference(
      lines(support::parse_tsv(tilehal({"list", "--tsv", "--resets", "--as-stated"}, inputs))),
      lines(table), std::back_inserter(differences));
  CHECK_MESSAGE(differences.empty(), differences.size(), " rows differ, such as ",
                differences.empty() ? "" : differences[0]);
}

/// Generates headers, and compiles them in one source, which saves parsing the library for each.
class headers {
public:
  /// Also checks that `.regs` can spell the device.
  void add(const std::string& name, const words& inputs) {
    const std::string regs = folder_.write(name + ".regs", tilehal({"convert"}, inputs));
    CHECK(tilehal({"convert"}, {regs}) == support::read_file(regs));
    tilehal({"generate", "--name", "chip_" + name, "-o", folder_.path()}, inputs);
    source_ += "#include \"chip_" + name + ".hpp\"\n";
    source_ += "void use_" + name + "() { tilehal::mock bus{chip_" + name +
               "::Device, tilehal::base_address{0}}; }\n";
  }

  void compile() const {
    const support::outcome result = support::run(
        {COMPILER, "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror",
         "-I" + support::source_path("include"), folder_.write("all.cpp", source_)});
    CHECK_MESSAGE(result.status == 0, result.errors.substr(0, 4000));
  }

private:
  support::scratch_folder folder_;
  std::string source_ = "#include <tilehal/backend/mock.hpp>\n";
};

}
