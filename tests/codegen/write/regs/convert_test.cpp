#include "codegen/read/svd/use_all.hpp"
#include "codegen/write/regs/random_device.hpp"
#include "commands/load.hpp"
#include "support/files.hpp"
#include "support/texts.hpp"
#include "write/cpp/headers.hpp"
#include "write/regs/writer.hpp"

#include <tilehal/description/check.hpp>
#include <tilehal/description/merge.hpp>
#include <tilehal/description/regs_reader.hpp>

#include <doctest/doctest.h>

#include <filesystem>

using namespace tilehal::description;
using support::source_path;

namespace {

std::map<std::string, std::string> headers_of(const device& chip,
                                              const std::string& name = "chip") {
  diagnostics ignored;
  return codegen::emit_headers(chip, name, ignored);
}

/// Checks that `chip` comes back from `.regs` with the same facts and the same headers.
void check_round_trip(device chip) {
  const std::string converted = codegen::write_regs(chip);
  reading back = read_regs(converted);
  REQUIRE(support::error_of(back.found) == "no error");
  REQUIRE(check(back.result).empty());
  CHECK((headers_of(back.result) == headers_of(chip)));
  merge(chip, std::move(back.result), back.found);
  CHECK(support::error_of(back.found) == "no error");
  CHECK((codegen::write_regs(chip) == converted)); // merging added nothing
}

}

TEST_CASE("every kind of input gives the same headers after converting") {
  std::vector<codegen::input_options> calls = {
      {{"aie1"}},
      {{support::reference_path("pages")}},
      {{source_path("tests/system/compatibility_files/every_construct.regs")}},
      {{source_path("examples/overlay/stm32_timer.svd")},
       {source_path("examples/overlay/stm32_timer.overlay")}}};
  const support::scratch_folder unpacked;
  for (const auto& entry :
       std::filesystem::recursive_directory_iterator{support::reference_path("")}) {
    const std::filesystem::path name =
        entry.path().extension() == ".xz" ? entry.path().stem() : entry.path().filename();
    if (name.extension() == ".svd" || name == "aie_registers_aie2.json")
      calls.push_back({{unpacked.write(name, support::read_file(entry.path()))}});
  }
  for (const codegen::input_options& call : calls) {
    CAPTURE(call.inputs.front());
    check_round_trip(codegen::load(call));
  }
}

TEST_CASE("random devices give the same headers after converting") {
  std::string all;
  for (unsigned seed = 0; seed != 200; ++seed) {
    CAPTURE(seed);
    device chip = sample::random_device{seed}.make();
    REQUIRE(check(chip).empty());
    all += codegen::write_regs(chip);
    check_round_trip(std::move(chip));
  }
  for (const char* construct :
       {"\nenum ",    " like ",   " at base",       " columns ",   " interrupt ",
        " cluster ",  " stride ", " access-width ", " window ",    " reset-unknown ",
        " alternate", " locked",  " omitted",       " as ",        " minus-one",
        " signed",    " enum ",   " range ",        " enumerated", " as-read",
        " default",   " read",    " write",         " 0b1x ",      " wacts",
        " rexternal", " once",    " inferred",      " unknown"})
    CHECK_MESSAGE(all.find(construct) != all.npos, doctest::String{construct});
}

TEST_CASE("hostile names and summaries stay text in the headers, and in their folder") {
  const support::scratch_folder folder;
  std::string program;
  for (unsigned seed = 0; seed != 12; ++seed) {
    const std::string name = "chip" + std::to_string(seed);
    const device chip = sample::random_device{seed, sample::reach::like_svd}.make();
    for (const auto& [path, content] : headers_of(chip, name)) {
      REQUIRE((path == name + ".hpp" ||
               (path.starts_with(name + "/") && path.rfind('/') == name.size())));
      folder.write(path, content);
    }
    program += sample::program_using_all(chip, name, sample::use::members);
  }
  const support::outcome compiled =
      support::run({COMPILER, "-std=c++20", "-fsyntax-only", "-Wall", "-Wextra", "-Werror",
                    "-I" + source_path("include"), folder.write("all.cpp", program)});
  CHECK(compiled.errors.substr(0, 2000) == "");
  CHECK(compiled.status == 0);
}

TEST_CASE("convert writes to standard output or a file, which a failed run leaves whole") {
  const support::scratch_folder folder;
  const std::string pages = source_path("tests/reference/pages"), file = folder.path("out.regs");
  const support::outcome printed = support::run({TILEHAL_COMMAND_PATH, "convert", pages});
  CHECK(printed.output.find("module aie_memory_module at 0x200_0000_0000\n"
                            "  columns 0..49 stride 0x80_0000\n"
                            "  rows 1..8 stride 0x40000\n"
                            "  register DMA_BD4_2D_Y at 0x1D08C \"") != std::string::npos);
  CHECK(support::run({TILEHAL_COMMAND_PATH, "convert", pages, "-o", file}).status == 0);
  CHECK(support::run(
            {TILEHAL_COMMAND_PATH, "convert", folder.write("bad.regs", "module"), "-o", file})
            .status == 1);
  CHECK(support::read_file(file) == printed.output);
}

TEST_CASE("the stored files of version 1 list as they did") {
  const std::string folder = source_path("tests/system/compatibility_files/");
  const std::string regs = folder + "every_construct.regs";
  CHECK(support::run({TILEHAL_COMMAND_PATH, "list", regs, "--tsv"}).output ==
        support::read_file(folder + "every_construct.tsv"));
  CHECK(support::run({TILEHAL_COMMAND_PATH, "list", regs, folder + "plain.regs", "--overlay",
                      folder + "every_construct.overlay", "--tsv"})
            .output == support::read_file(folder + "overlaid.tsv"));
}

TEST_CASE("a field keeps its register's read effect unless it states another, or rnone") {
  const std::string head = "tilehal 1\n\nmodule M at 0x0\n  register FIFO at 0x0 rw rexternal\n";
  CHECK(
      codegen::write_regs(
          read_regs(head + "    0 A rw\n    1 B w1c\n    2 C ro rclear\n    3 D rnone\n").result) ==
      head + "    0 A rw rexternal\n    1 B w1c rexternal\n    2 C ro rclear\n    3 D rw rnone\n");
  CHECK(support::error_of(read_regs(head + "    0 A rnone rset\n").found) ==
        "5 syntax: 'rnone' contradicts the line's read effect");
}
