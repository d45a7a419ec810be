#include "assertions.hpp"
#include "codegen/write/driver_facts.hpp"
#include "support/files.hpp"
#include "support/texts.hpp"
#include "write/c/writer.hpp"
#include "write/cpp/headers.hpp"

#include <tilehal/description/regs_reader.hpp>

#include <doctest/doctest.h>

#include <algorithm>

using namespace tilehal::description;

namespace {

/// What the compiler says about `file`, which should be nothing.
std::string compile(const std::string& file, std::vector<std::string> options) {
  options.insert(options.begin(), {COMPILER, "-fsyntax-only", "-Wall", "-Wextra",
                                   "-pedantic-errors", "-Wconversion", "-Wsign-conversion"});
  options.push_back(file);
  const support::outcome result = support::run(options);
  return result.status == 0 ? result.errors : "failed: " + result.errors.substr(0, 3000);
}

struct written {
  explicit written(const std::string& lines) : read{read_regs("tilehal 1\n" + lines)} {
    REQUIRE(support::error_of(read.found) == "no error");
    header = codegen::write_c_header({read.result, "chip", found});
  }

  /// What a C99 compiler says of the header, and of these conditions if one is false.
  [[nodiscard]] std::string assert_in_c(const std::vector<std::string>& conditions) const {
    const support::scratch_folder folder;
    std::string source = header;
    for (std::size_t i = 0; i < conditions.size(); ++i)
      source += fmt::format("typedef char holds{}[{} ? 1 : -1];\n", i, conditions[i]);
    return compile(folder.write("use.c", source), {"-xc", "-std=c99", "-nostdinc"});
  }

  reading read;
  diagnostics found;
  std::string header;
};

}

TEST_CASE("every value in the C header of a random device is the one in its C++ header") {
  const support::scratch_folder folder;
  std::string in_c = "typedef int not_empty;\n", in_cpp = "#include <tilehal/tilehal.hpp>\n";
  for (unsigned seed = 0; seed < 8; ++seed) {
    device chip = sample::device_with_driver_facts{seed}.make();
    for (module& each : chip.modules)
      each.place.relative = false; // `address` would need a base
    const std::string name = fmt::format("chip{}", seed);
    diagnostics found;
    folder.write(name + ".h", codegen::write_c_header({chip, name, found}));
    REQUIRE(found.empty());
    for (const auto& [path, content] : codegen::emit_headers(chip, name, found))
      folder.write(path, content);
    in_c += fmt::format("#include \"{0}.h\"\n#include \"{0}.h\"\n", name);
    in_cpp += fmt::format("#include \"{0}.h\"\n#include \"{0}.hpp\"\n{1}", name,
                          sample::c_assertions{chip, name}.source);
  }
  CHECK(std::ranges::count(in_cpp, ';') > 1000);
  CHECK(compile(folder.write("use.c", in_c), {"-xc", "-std=c99", "-nostdinc"}) == "");
  CHECK(compile(folder.write("use.cpp", in_cpp),
                {"-std=c++20", "-I" + support::source_path("include")}) == "");
}

TEST_CASE("a register says which bits a write must spare") {
  const written chip{
      "module T at 0x1000\n  register SR at 4\n    0 EN\n    1 DONE w1c\n    2 LATE w0c\n"
      "    3 KICK singlepulse\n    31:24 KEY always 0xA5\n"
      "  register Q at 8\n    3:0 GO wo\n    4 ERR ro rclear\n    5 LOCK once\n    6 ON\n"};
  CHECK(
      chip.assert_in_c({"CHIP_T_BASE + CHIP_T_SR_OFFSET == 0x1004",
                        "CHIP_T_SR_SPARE_ZEROS == 0x5A00000A", "CHIP_T_SR_SPARE_ONES == 0xA5000004",
                        "CHIP_T_Q_UNSPARABLE == 0x2F", "CHIP_T_Q_READ_EFFECTS == 0x10"}) == "");
  CHECK(chip.header.find("CHIP_T_SR_UNSPARABLE") == std::string::npos);
  CHECK(chip.assert_in_c({"CHIP_T_SR_OFFSET == 5"}).starts_with("failed"));
}

TEST_CASE("a tile's address does not overflow, though its module's own fits 32 bits") {
  const written chip{"module T at 0\n  columns 0..49 stride 0x1000_0000\n  rows 1..2 stride 0x100\n"
                     "  register KEY{2,1,0} at 0 stride 4\n"};
  CHECK(chip.assert_in_c({"CHIP_T_BASE(40 + 9, 2) == 0x310000200", "CHIP_T_KEY_OFFSET(0) == 8",
                          "!CHIP_T_HAS_TILE(0, 0)"}) == "");
}

TEST_CASE("suspects and shadowed registers are shown, and msb0 values are in the field's order") {
  const written chip{"enum speed\n  1 SLOW\nmodule T at 0\n  register SR at 0 reset 0x80 shadowed\n"
                     "    0 EN\n    1 DONE suspect\n    7:4 MODE msb0 enum speed\n"
                     "    11:8 KEY msb0 always 3\n  register DR at 4 rsuspect\n"
                     "  register W at 8 width 64\n    47:8 BIG msb0\n"};
  CHECK(chip.assert_in_c({"CHIP_T_SR_SUSPECTS == 2", "CHIP_T_SR_UNSPARABLE == 2",
                          "CHIP_T_SR_SHADOWED", "CHIP_T_DR_READ_EFFECTS == 0xFFFFFFFF",
                          "CHIP_SPEED_SLOW == 1", "CHIP_T_SR_MODE_SLOW == 8",
                          "CHIP_T_SR_MODE_RESET == 8", "CHIP_T_SR_MODE_REVERSE(1 + 2) == 12",
                          "CHIP_T_SR_KEY_ALWAYS == 12", "CHIP_T_W_BIG_REVERSE(1) == 0x8000000000",
                          "CHIP_T_W_BIG_REVERSE(0x8000000000) == 1"}) == "");
}

TEST_CASE("the macros assemble, and give the same numbers there") {
  const written chip{
      "module T at 0\n  columns 1,3..49 stride 0x1000_0000\n  rows 1..2 stride 0x100\n"
      "  register KEY{2,1,0} at 0 stride 4\n  cluster CH{1..2} at 0x20 stride 0x10\n"
      "    register P{0..1} at 4 stride 4\n      1:0 F{0..3} stride 2\n      15:12 M msb0\n"};
  std::string source = chip.header;
  for (const char* condition : {"CHIP_T_BASE(49, 2) == 0x310000200", "CHIP_T_KEY_OFFSET(0) == 8",
                                "CHIP_T_HAS_TILE(3, 1)", "CHIP_T_HAS_TILE(0, 1) == 0",
                                "CHIP_T_HAS_TILE(2, 1) == 0", "CHIP_T_CH_P_OFFSET(2, 1) == 0x38",
                                "CHIP_T_CH_P_F_MASK(2) == 0x30", "CHIP_T_CH_P_M_REVERSE(3) == 12"})
    source += fmt::format(".if ({}) == 0\n.error \"wrong\"\n.endif\n", condition);
  const support::scratch_folder folder;
  CHECK(support::run({COMPILER, "-c", folder.write("use.S", source), "-o", folder.path("use.o")})
            .errors == "");
}

TEST_CASE("two parts never define one macro") {
  const written chip{"module A at 0\n  register B_C at 0\n    1:0 F\n      1 MASK\n"
                     "module A_B at 0x10\n  register C at 4\n"};
  CHECK(chip.assert_in_c({"CHIP_A_B_C_OFFSET == 0", "CHIP_A_B_C_2_OFFSET == 4",
                          "CHIP_A_B_C_F_MASK == 3", "CHIP_A_B_C_F_MASK_2 == 1"}) == "");
  REQUIRE(chip.found.size() == 2);
  CHECK(chip.found[1].message.view().ends_with("in C it is CHIP_A_B_C_2"));
}
